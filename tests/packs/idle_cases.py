"""Additions to a small game, each with one field that would do nothing. `!` marks that field."""

PLAIN = """\
format: 2
key: plain
name: Plain
stats: {wit: {name: Wit}}
results: {7+: {text: Good.}, 6-: {text: Bad.}}
settings: {grim: {name: Grim}}
tracks:
  coin: {name: Coin, shape: counter, max: 9, common: true}
  doom: {name: Doom, holder: table}
flags: {wet: {name: Wet}}
lists: {gear: {name: Gear, common: true}}
ladders: {hurts: {name: Hurts, levels: {minor: Minor}}}
relations: {debt: {name: Debt}}
requirements: {dry: {when: not wet, refusal: Dry off.}}
kits: {pack: {name: Pack}}
moves:
  try: {name: Try, common: true, roll: wit, results: {7+: {text: Good.}, 6-: {text: Bad.}}}
  lore: {name: Lore, common: true, text: You know things.}
choices:
  way: {name: Which way?, options: {up: {name: Up}, down: {name: Down}}}
  note: {name: Noted}
playbooks: {rover: {name: Rover}}
"""
_TIERS = "results: {7+: {text: A}, 6-: {text: B}}"
_MAGIC = """\
spells: {zap: {name: Zap}}
moves:
  cast: {name: Cast, asks: {q: {name: Q, kind: spell}}, effects: [{cast: q}]}
  study: {name: Study, asks: {q: {name: Q, kind: preparation}}, effects: [{mark: coin}]}
"""


def _each(template, *bodies):
    return [template.replace("…", body) for body in bodies]


CASES = [
    *_each(
        "tracks: {t: {name: T, common: true, …}}",
        "!min: -3",
        "!signed: true",
        "shape: boxes, !givable: true",
        "hidden: true, !when: wet",
        "hidden: true, !changed_by: mc",
        "!unmarked: Calm",
        "shape: counter, changed_by: mc, !givable: true",
        "!holder: suit",
        "holder: suit, !fleeting: true",
        "max: 4, captions: {!5: Over}",
    ),
    "tracks: {!t: {name: T, bonuses: [{name: t}]}}",
    "tracks: {!wit: {name: Wit, common: true}}",
    "flags: {f: {name: F, !holder: suit}}",
    "flags: {f: {name: F, !when: wet}}",
    "flags: {f: {name: F, !changed_by: mc}}",
    *_each(
        "lists: {l: {name: L, …}}",
        "!shared: true",
        "!changed_by: mc",
        "!stacks_with: grim",
        "holder: table, !givable: true",
        "holder: table, !in_brief: true",
        "!acts_as: modifier",
        "!acts_as: weapon",
    ),
    "weapons: {w: {name: W, !harm: 2}}",
    "moves: {m: {name: M, by: rule, !blanks: {b: {name: B}}}}",
    "moves: {m: {name: M, common: true, blanks: {!coin: {name: B}}}}",
    "moves: {m: {name: M, common: true, blanks: {!b: {name: B}}}, "
    "n: {name: N, common: true, blanks: {b: {name: C}}}}",
    *_each(
        "moves: {m: {name: M}}\nplaybooks: {rover: {…}}",
        "move_groups: {g: {name: G, moves: [m], !pick: 2}}",
        "starting_moves: [m], move_groups: {g: {name: G, !moves: [m]}}",
    ),
    *_each(
        "kits: {k: {name: K, numbers: {n: 1}, …}}",
        "!fights_as: Crew",
        "!off_with: broken",
        "!only_in_creation: true",
        "groups: {g: {name: G, options: {a: A}, !or_fewer: true}}",
        "labels: {!m: M}",
        "groups: {g: {name: G, options: {a: A}, as_many_as: n, !pick: 2}}",
        "groups: {g: {name: G, options: {a: A}, !as_many_as: m}}",
        "groups: {g: {name: G, options: {a: {name: A, !not_with: b}}}}",
        "groups: {g: {name: G, options: {a: {name: A, !only_with: big}}}}",
        "groups: {g: {name: G, options: {a: {name: A, !drops: big}}}}",
        "groups: {g: {name: G, options: {a: {name: A, !only_with: a}}}}",
        "groups: {g: {name: G, options: {a: A}, !only_with: a}}",
        "groups: {g: {name: G, pick: 2, options: {a: {name: A, !up_to: 3}}}}",
        "unpacks: [], groups: {g: {name: G, options: {a: {name: A, !blanks: {b: {name: B}}}}}}",
        "triggers: [{event: miss, effects: [{retag: k, !drops: big}]}]",
        "unpacks: [{!retag: k, adds: big}]",
        "groups: {g: {name: G, options: {a: {name: A, !when: wet}}}}",
    ),
    "tracks: {d: {name: D, holder: suit}}\nflags: {in: {name: In, holder: suit}}\n"
    "suit: {name: S, numbers: {}, aboard: in, damage: d, categories: {c: {name: C}}, "
    "configurations: {c: {name: C, slots: [c]}}, "
    "systems: {s: {name: S, category: c, !stops_ap: true}}}",
    *_each(
        "everyone: {name: All, …}",
        "adjusts: [{!stat: wit}]",
        "adjusts: [{stat: wit, add: 1, !tagged: cold}]",
        "adjusts: [{stat: wit, add: 1, tagged: cold, !max: 2}]",
        "adjusts: [{stat: wit, at_least: 1, !max: 3}]",
        "adjusts: [{stat: wit, at_least: 1, !per: coin}]",
        "adjusts: [{stat: armor, add: 1, !of: gang}]",
        "bonuses: [{name: b, !spent: true}]",
        "bonuses: [{name: b, per: coin, theirs: true, !spent: true}]",
        "bonuses: [{name: b, !to: lore}]",
        "boosts: [{name: b, add: 1, !to: lore}]",
        "swaps: [{roll: coin, !to: lore}]",
        "swaps: [{roll: coin, to: try, toggle: offered, !optional: true}]",
        "reminders: [{text: R, !against: lore}]",
        "!cancels: try",
        "triggers: [{!event: battle starts, effects: [{mark: coin}]}]",
        "triggers: [{event: session ends, effects: [{mark: coin, !who: target}]}]",
        "triggers: [{event: session ends, effects: [{!hold: 1}]}]",
    ),
    *_each(
        "moves: {m: {name: M, …}}",
        "!advanced: {text: A}",
        "!asks: {q: {name: Q}}",
        "!needs: dry",
        "common: true, !kits: [pack]",
        "effects: [{mark: coin}], !through: gang",
        f"roll: wit, {_TIERS}, !versus: {{roll: coin}}",
        "roll: wit, results: {7+: {text: A, !mc_moves: true}, 6-: {text: B}}",
        "roll: wit, results: {7+: {text: A}, 6−: {text: B, !starts_at: {grim: 3}}}",
    ),
    *_each(
        "moves: {m: {name: M, effects: [{mark: coin}], asks: {q: {name: Q, …}}}}",
        "!includes_self: true",
        "!spends: coin",
        "!max: 3",
        "!approaches: {wit: Cleverly}",
        "!kit: pack",
        "!having: torn",
        "kind: kit, kit: pack, !having: torn",
        "!list: gear",
        "!ladder: hurts",
        "kind: severity, ladder: hurts, !up_to: minor",
        "!otherwise: Nothing",
        "kind: anyone, form: npc, !needs: dry",
    ),
    "choices: {c: {name: C, options: {a: {name: A, !refusal: Never.}}}}",
    *_each(
        "moves: {m: {name: M, asks: {q: {name: Q}}, effects: [{…}]}}",
        "mark: coin, !who: mc",
        "!countdown: 1",
        "countdown: 1, !of: q",
        "retag: pack, adds: torn, !of: q",
        "gain: wet, !who: target",
        "!relate: debt",
        "!give: coin",
        "!assist: 1",
        "!shift: 1",
        "!spend: q",
        "!pay_out: q, into: coin",
        "!treat: hurts",
        "ask: note, !count: 2",
        "ask: way, !at_least: 2",
        "ask: way, !as_theirs: true",
        "!release: way",
        "add: gear, name: Rope, !number: 2",
        "read_tags: pack, starting: want, none: true, !just_one: true",
        "pick: playbook, !count: 2",
        "pick: own-move, !max: 2",
        "!pick: advance",
        "!pick: vehicle",
    ),
    "moves: {m: {name: M, effects: [{ask: c}]}}\n"
    "choices: {c: {name: C, effects: [{mark: coin, !who: target}]}}",
    *_each(
        "playbooks: {rover: {…}}",
        "stat_lines: [{wit: 1}], !stat_array: [1]",
        "!stat_array: [1, 0]",
        "!hx: {fixed: 1}",
        "!highlights: {always: wit, one_of: [wit], locked_until_hx: 0}",
        "!abandoning: [{mark: coin}]",
        "starts_with: {!coin: 10}",
        "starts_with: {!doom: 1}",
        "!when: wet",
    ),
    *_each(
        "hx: {}\nplaybooks: {rover: {hx: {…}}}",
        "fixed: 0, !tell: {rest: 1}",
        "tell: {!rest: 1, rest_choices: {a: {name: A, hx: 1}}}",
        "tell: {!answer: 1}",
        "tell: {questions: {a: {name: A, hx: 1, !exactly: true}}}",
        "hear: {rest_choices: {a: {name: A, hx: 1, !several: true}}}",
    ),
    *_each(
        "moves: {m: {name: M, …}}",
        '!text: "{name} pays {coin}"',
        'effects: [{!say: "You have {cion}"}]',
        'effects: [{!tell: "You chose {picked}"}]',
        'bonuses: [{!name: "rich by {coin + 1}"}]',
    ),
    "moves:\n  m: {name: M, asks: {q: {name: Q}}, effects: [{mark: coin}]}\n"
    '  n: {name: N, effects: [{!say: "You said {q}"}]}',
    *_each(
        "moves:\n  m: {name: M, asks: {q: {name: Q}}, effects: [{let: haul, be: 2}]}\n"
        "  n: {name: N, …}",
        f"!roll: q, {_TIERS}",
        f"!roll: debt, {_TIERS}",
        f"!roll: hx + 1, {_TIERS}",
        "effects: [{mark: coin, !by: haul}]",
        "effects: [{mark: coin, !by: \"count(pack, 'torn')\"}]",
        "effects: [{mark: coin, !by: days}]",
        "effects: [{mark: coin, !by: target.wit}]",
        "effects: [{mark: coin, !when: battle}]",
        "adjusts: [{!stat: q, add: 1}]",
    ),
    "later_improvements: {!after: 5}",
    "moves: {m: {name: M, asks: {q: {name: Q, kind: anyone}}, "
    "effects: [{relate: debt, who: target, !toward: all}]}}",
    "playbooks: {rover: {starting_options: {!pack: {}}}}",
    "playbooks: {rover: {kits: pack, starting_options: {pack: {!g: a}}}}",
    *_each(
        "harm: {track: coin, …}",
        "!debility_stops_at: 2",
        "!dies_at: 5",
        "dead: wet, when_full: try, !dies_at: 5",
        "!down_when_full: false",
        "!total_blow_through_with: grim",
        "!dealt_next: doom",
        "tables: {npc: {name: N, levels: {1: {name: Hurt, !through: 1}}}}",
        "tables: {npc: {name: N, levels: {1: {name: Hurt, !again: Again.}}}}",
    ),
    "lists: {l: {name: L, common: true, !paid_with: coin}}",
    "moves: {m: {name: M, effects: [{mark: coin}], asks: {q: {name: Q, !tagged: t}}}}\n"
    "tags: {t: {name: T}}",
    "forms: {f: {name: F, fields: {s: {name: S, !stat_line: true}}}}",
    "forms: {f: {name: F, fields: {s: {name: S, !number: true}}}}",
    "forms: {f: {name: F, fields: {s: {name: S, number: true, public: true, !options: [A]}}}}",
    "forms: {f: {name: F, fields: {s: {name: S, number: true, public: true}}}}\n"
    "moves: {m: {name: M, effects: [{mark: coin, !by: s}]}}",
    "kits: {k: {name: K, groups: {g: {name: G, "
    "options: {o: {name: O, !unpacks: [{mark: coin}]}}}}}}",
    "battle: {!incidental_harm: 2}",
    "moves: {m: {name: M, effects: [{mark: coin}], asks: {q: {name: Q, !limit: coin}}}}",
    "running: {moves: {m: {name: M, !opens: harm}}}",
    "running: {worksheet: {name: W, !threat: menace}}",
    *_each(
        "forms: {f: {name: F, …}}",
        "!may_fight: true",
        "!plural: Folk",
        "fields: {a: {name: A, !impulse: true}}",
        "fields: {a: {name: A, impulse: true, !options: [B]}}",
    ),
    "relations: {debt: {!on_reset: [{mark: coin}]}}",
    "relations: {debt: {max: 3, !resets_at: 4}}",
    *_each(
        "moves: {m: {name: M, …}}",
        "effects: [{mark: coin}], asks: {q: {name: Q, !among: known}}",
        "effects: [{mark: coin}], asks: {q: {name: Q, !kind: spell}}",
        "effects: [{!cast: q}]",
        "effects: [{!end: q}]",
        "effects: [{!pick: spells}]",
        "effects: [{pick: own-move, !of: rover}]",
        "effects: [{pick: other-move, !lower: 1}]",
        "bonuses: [{name: B, !lent: true}]",
        "bonuses: [{name: B, to: try, lent: true, per: coin, !spent: true}]",
    ),
    *_each(
        _MAGIC + "casting: {c: {name: C, spells: [zap], limit: 1, …}}",
        "prepared_with: study, !cast_with: try",
        "cast_with: cast, !prepared_with: try",
    ),
    _MAGIC
    + "casting: {c: {name: C, spells: [zap], limit: 1, cast_with: cast, prepared_with: study}}\n"
    + "everyone: {name: All, learns: {k: {name: K, casting: c, spell: zap, !pick: 2}}}",
]
CASES += [
    "moves: {!m: {name: M, text: Nobody has this.}}",
    "lists: {!l: {name: L}}",
    "flags: {f: {name: F, holder: table, !group: Omens}}",
    *_each(
        "moves: {m: {name: M, common: true, …}}",
        "effects: [{mark: coin, !by: total}]",
        f"roll: wit, {_TIERS}, effects: [{{mark: coin, !by: total}}]",
        f"!roll: total, {_TIERS}",
        "bonuses: [{name: B, !when: total > 9}]",
        "triggers: [{event: session ends, !when: total > 9, effects: [{mark: coin}]}]",
        "effects: [{ask: way, !count: 3}]",
        "effects: [{read_tags: pack, !starting: want}]",
        "effects: [{pick: own-move, !among: wit}]",
    ),
    "harm: {track: coin, tags: {ap: {text: A, pierces: [people]}}}\n"
    "moves: {m: {name: M, common: true, effects: [{harm: 1, !tags: piercing}]}}",
]
