format: 2
key: heartstrings
name: Heartstrings
text: Teenage monsters, and the holds that they have on one another.
words: {playbook: guise}

stats:
  warm: {name: Warm}
  chill: {name: Chill}

results:
  10+: {text: You do it.}
  7-9: {text: "You do it, at a price."}
  6-: {text: It goes badly.}

relations:
  threads: {name: Threads, toward: "on", text: A hold on someone's feelings.}

tracks:
  growth: {name: Growth, common: true, shape: boxes, max: 5}

lists:
  rumours: {name: Rumours, item: rumour, common: true, text: What people say about you.}

everyone:
  name: Growing up
  triggers: [{event: miss, effects: [{mark: growth}]}]
  boosts: [{name: Pull a thread, add: 1, to: aimed, cost: [{relate: threads, by: -1}]}]
  bonuses: [{name: a rumour, to: aimed, toggle: offered, when: target.count(rumours)}]

requirements:
  held: {when: target.threads, refusal: "{target} has no thread on {name}."}

moves:
  entice:
    name: Entice someone
    group: Basic moves
    common: true
    tags: aimed
    asks: {whom: {kind: anyone, name: Whom}}
    roll: warm
    results:
      10+: {text: Take a thread on them., effects: [{relate: threads}]}
      7-9: {text: "They give you a thread, or else give in."}
      6-: {text: They take a thread on you., effects: [{relate: threads, who: target}]}
  freeze-out:
    name: Freeze someone out
    group: Basic moves
    common: true
    tags: aimed
    asks: {whom: {kind: anyone, name: Whom}}
    roll: chill
    results:
      7+: {text: Choose one., effects: [{ask: frost}]}
      6-: {text: It comes back on you.}
  tug:
    name: Tug at someone
    group: Basic moves
    common: true
    text: Spend a thread to tempt them.
    asks: {thread: {kind: tie, relation: threads, name: Whom}}
    effects: [{relate: threads, by: -1}, {ask: tempted, who: target}]
  be-tugged:
    name: Someone tugs at you
    group: Basic moves
    common: true
    by: mc
    needs: held
    asks: {whom: {kind: anyone, name: Who}}
    effects: [{relate: threads, by: -1, who: target}, {tell: "{target} wants something of you."}]
  all-eyes:
    name: All eyes
    text: When you make an entrance, each of the others takes a thread on you.
    effects: [{relate: threads, who: others}, {mark: growth}]

choices:
  frost:
    name: How does the cold bite?
    options:
      cut:
        name: They lose a thread on you
        when: target.threads
        effects: [{relate: threads, by: -1, who: target}]
      take:
        name: You take a thread on them
        when: not target.threads
        effects: [{relate: threads}]
      rumour:
        name: People call them needy
        when: target
        effects: [{add: rumours, name: Needy, who: target}]
  tempted:
    name: "{name} tempts you"
    options:
      give-in: {name: Give in, effects: [{mark: growth, who: target}]}
      resist: {name: Resist}

playbooks:
  wraith:
    name: Wraith
    stat_lines: [{warm: -1, chill: 2}]
  siren:
    name: Siren
    stat_lines: [{warm: 2, chill: -1}]
    starting_moves: [all-eyes]
