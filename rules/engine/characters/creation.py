"""Creating a character, a step at a time. The sheet stores the step that it has reached."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from rules.engine.belongings import kit_form, kits, packing, suits
from rules.engine.characters import advancement, blanks, characters, move_groups, prerequisites
from rules.engine.characters.improvements import playbook_option
from rules.engine.characters.move_picks import may_take, take_moves
from rules.engine.core import derived, questions, tracks
from rules.engine.core.effects import announce, with_figures
from rules.engine.core.profile import Profile
from rules.engine.core.questions import Answers, Option, Posted, Question
from rules.engine.damage import dealing, hit_points
from rules.engine.relations import highlights
from rules.engine.spells import learning, preparing, repertoire
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Item, Kit, Prompt, Walkingsuit
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.typed import capital, listed, signed, with_article

TYPED = "typed"
_LONGEST_STEP = 30


@dataclass
class Step:
    question: Callable[[], Question]
    apply: Callable[[Answers], None]


class Creation:
    def __init__(self, table: Table, sheet: Character, posted: Posted | None = None) -> None:
        self.table = table
        self.rules = table.rules
        self.sheet = sheet
        self.posted = posted or {}

    @property
    def profile(self) -> Profile:
        return Profile(self.table, self.sheet)

    def steps(self) -> dict[str, Step]:
        profile = self.profile
        playbook, suit = profile.playbook, profile.suit
        steps = {characters.FIRST_STEP: Step(self._ask_playbook, self._set_playbook)}
        if self.sheet.playbook not in self.rules.playbooks:
            return steps
        steps["name"] = Step(self._ask_name, self._set_name)
        steps["stats"] = Step(self._ask_stats, self._set_stats)
        if playbook.starting_moves or playbook.choose_moves or playbook.move_groups:
            steps["moves"] = Step(self._ask_moves, self._set_moves)
        if suit:
            steps |= self._suit_steps(suit)
        steps |= {
            gear.id: self._kit_step(gear)
            for gear in profile.kits
            if derived.kit_rules(self.table.rules, gear).groups
        }
        if blanks.fields(profile, self.sheet):
            steps["blanks"] = Step(
                lambda: Question(blanks.TITLE, blanks.fields(self.profile, self.sheet)),
                lambda answers: blanks.fill(self.table, self.sheet, answers),
            )
        if any(picks.count for picks in learning.picks_of(profile)):
            steps["spells"] = Step(
                lambda: learning.first_question(self.profile),
                lambda answers: learning.choose_first(self.profile, answers),
            )
        for own in repertoire.of(profile):
            steps[f"prepare-{own.key}"[:_LONGEST_STEP]] = self._preparing_step(own)
        steps["finish"] = Step(self._ask_finish, self._finish)
        return steps

    def current(self) -> str:
        return self.sheet.step if self.sheet.step in self.steps() else characters.FIRST_STEP

    def question(self) -> Question:
        asked = with_figures(self.profile, self.steps()[self.current()].question())
        asked.button = "Finish" if self.current() == "finish" else "Next"
        return asked

    def advance(self, seen: str) -> None:
        key = self._at(seen)
        step = self.steps()[key]
        step.apply(step.question().read(self.table, self.posted))
        order = [*self.steps(), ""]
        self.sheet.step = order[order.index(key) + 1]
        if not self.sheet.step:
            self._enter_play()

    def go_back(self, seen: str) -> None:
        order = list(self.steps())
        self.sheet.step = order[max(0, order.index(self._at(seen)) - 1)]

    def _at(self, seen: str) -> str:
        if not self.sheet.step or seen != self.current():
            raise Refusal("answered-already", "That step has been answered already.")
        return seen

    def _ask_playbook(self) -> Question:
        # One that leaves everything to be typed comes last.
        ordered = list(self.rules.playbooks.items())
        ordered.sort(key=lambda entry: (not entry[1].stat_lines, not entry[1].suit))
        ordered.sort(key=lambda entry: not (entry[1].starting_moves or entry[1].optional_moves))
        options = [playbook_option(self.table, self.sheet, key) for key, _ in ordered]
        field = questions.pick("playbook", "", options, [self.sheet.playbook])
        return Question(f"Choose {with_article(self.rules.words.playbook)}", [field])

    def _set_playbook(self, answers: Answers) -> None:
        table, sheet, key = self.table, self.sheet, answers.text("playbook")
        if key == sheet.playbook:
            return
        for kind in (Kit, Walkingsuit, Item, Prompt):
            for owned in table.of(kind, sheet.id):
                table.remove(owned)
        sheet.tracks = {k: n for k, n in self.rules.playbooks[key].starts_with.items() if n}
        sheet.moves, sheet.stats, sheet.details, sheet.highlights = [], {}, {}, {}
        sheet.flags, sheet.holds, sheet.blanks = {}, {}, {}
        sheet.spells_chosen, sheet.spells_prepared = {}, {}
        characters.take_up(table, sheet, key)

    def _ask_name(self) -> Question:
        playbook, sheet = self.profile.playbook, self.sheet
        fields = [questions.name(playbook.name_label, sheet.name, suggestions=playbook.names)]
        for key, detail in self.rules.details.items():
            hint = f"Always: {playbook.always[key]}." if key in playbook.always else detail.text
            value, ideas = sheet.details.get(key, ""), playbook.suggestions.get(key, [])
            fields.append(questions.text(key, detail.name, value, hint=hint, suggestions=ideas))
        return Question("Who are you?", fields)

    def _set_name(self, answers: Answers) -> None:
        self.sheet.name = answers.text("name")
        characters.check_name(self.table, self.sheet)
        self.sheet.details = {
            key: answers.text(key) for key in self.rules.details if answers.text(key)
        }

    def _ask_stats(self) -> Question:
        playbook, now = self.profile.playbook, self.sheet.stats
        if playbook.stat_lines:
            lines = {str(n): line for n, line in enumerate(playbook.stat_lines)}
            options = [Option(key, self._worded(line)) for key, line in lines.items()]
            chosen = [key for key, line in lines.items() if line == now]
            picked = questions.pick("line", "", options, chosen)
            picked.drawn_as = "figures"
            return Question("Choose your stats", [picked])
        typed = [
            questions.number(key, stat.name, now.get(key), stat.min, stat.max, hint=stat.text)
            for key, stat in self.rules.stats.items()
        ]
        if not playbook.stat_array:
            return Question("Type your stats", typed, self._what_an_empty_stat_is())
        # Stats that the array does not reach start at 0.
        array = playbook.stat_array + [0] * (len(typed) - len(playbook.stat_array))
        for field, value in zip(typed, array, strict=False):
            field.value = field.value if now else [str(value)]
            field.options, field.drawn_as = self._shares(field.name, array), "shares"
        own_numbers = bool(now and Counter(array) - Counter(now.values()))
        free = questions.tick(TYPED, "Use other numbers than these", own_numbers)
        text = f"Share out {self._figures(playbook.stat_array)}. Tap to swap."
        return Question("Set your stats", [*typed, free], text)

    def _what_an_empty_stat_is(self) -> str:
        if all(stat.within(0) == 0 for stat in self.rules.stats.values()):
            return "A stat left empty is 0."
        return "A stat left empty is as near to 0 as it can be."

    def _shares(self, key: str, array: list[int]) -> list[Option]:
        """Each number of the array, with the modifier that it would give."""
        stat, profile = self.rules.stats[key], self.profile
        rolled = self.rules.numbers.get(stat.rolls or "")
        return [
            Option(
                str(value),
                stat.figure(value),
                signed(profile.amount(rolled.value, {key: value})) if rolled else "",
            )
            for value in sorted(array, reverse=True)
        ]

    def _figures(self, values: Iterable[int]) -> str:
        return listed([next(iter(self.rules.stats.values())).figure(value) for value in values])

    def _worded(self, line: dict[str, int]) -> str:
        stats = self.rules.stats.items()
        return " · ".join(f"{stat.name} {stat.figure(line.get(key, 0))}" for key, stat in stats)

    def _set_stats(self, answers: Answers) -> None:
        playbook = self.profile.playbook
        if playbook.stat_lines:
            self.sheet.stats = dict(playbook.stat_lines[answers.number("line")])
            return
        stats = self.sheet.stats = {
            key: stat.within(answers.number(key)) for key, stat in self.rules.stats.items()
        }
        spare = Counter(playbook.stat_array) - Counter(stats.values())
        if spare and not answers.ticked(TYPED):
            left = self._figures(spare.elements())
            raise Refusal(
                "array-unused",
                f"You have not used {left}. Use each number once, or tick “Use other numbers”.",
            )

    def _ask_moves(self) -> Question:
        playbook, moves = self.profile.playbook, self.rules.moves
        own = filter(None, [*playbook.starting_moves, playbook.special])
        given = [f"{moves[key].name}: {moves[key].text}" for key in own]
        picked, count = self.rules.with_replaced(self.sheet.moves), playbook.choose_moves
        optional, had = playbook.optional_moves if count else [], self._moves_unpicked()
        offered = [
            key
            for key in (*optional, *playbook.grouped_moves)
            if key in picked or may_take(self.profile, key)
        ]
        options = [Option(k, moves[k].name, moves[k].text) for k in optional if k in offered]
        options = prerequisites.offered(self.rules, had, options, count)
        label = f"{capital(self.rules.words.playbook)} moves" if playbook.move_groups else ""
        field = questions.pick("moves", label, options, sorted(picked), least=count, most=count)
        fields = move_groups.fields(self.rules, playbook, offered, had, picked)
        text = "You get all the basic moves" + (", and these:" if given else ".")
        return Question("Your moves", [field, *fields] if count else fields, text, given=given)

    def _moves_unpicked(self) -> set[str]:
        """What the character has whatever is picked."""
        playbook = self.profile.playbook
        held = prerequisites.held(self.profile) - {
            *playbook.optional_moves,
            *playbook.grouped_moves,
        }
        return held | set(playbook.starting_moves)

    def _set_moves(self, answers: Answers) -> None:
        table, sheet, playbook = self.table, self.sheet, self.profile.playbook
        picks = [*answers.picks("moves"), *move_groups.picks(playbook, answers)]
        wanted = (*playbook.starting_moves, *picks)
        for key in picks:
            if reason := prerequisites.unmet(self.rules, {*self._moves_unpicked(), *wanted}, key):
                table.forbid("option-refused", reason)
        dropped = [key for key in sheet.moves if key not in wanted]
        sheet.moves = [key for key in sheet.moves if key in wanted]
        # An earlier answer may have replaced some.
        left = self.rules.with_replaced(sheet.moves)
        sheet.moves += [key for key in playbook.starting_moves if key not in left]
        moves = self.rules.moves
        kept = {*playbook.kits, *(kit for key in sheet.moves for kit in moves[key].kits)}
        for kit in [kit for key in dropped if key in moves for kit in moves[key].kits]:
            gear = kits.owned(table, sheet, kit)
            if gear and (self.rules.kits[kit].several or kit not in kept):
                kits.take_away(table, gear)
        take_moves(table, sheet, picks, ask=False)

    def _suit_steps(self, suit: Walkingsuit) -> dict[str, Step]:
        table, rules = self.table, suits.rules_of(self.table)

        def ask_configuration() -> Question:
            field = suits.configuration_field(table, suit)
            return Question(f"Your {rules.name.lower()}", [field], rules.text)

        def configure(answers: Answers) -> None:
            if suit.configuration != answers.text("configuration"):
                suit.configuration, suit.systems = answers.text("configuration"), []

        def ask_systems() -> Question:
            fields = suits.slot_fields(table, suit, suit.configuration)
            return Question("Choose its systems", fields)

        def fit(answers: Answers) -> None:
            suits.build(table, suit, suit.configuration, self.posted)

        return {
            "configuration": Step(ask_configuration, configure),
            "systems": Step(ask_systems, fit),
        }

    def _kit_step(self, gear: Kit) -> Step:
        return Step(
            lambda: kit_form.question(self.table, gear),
            lambda answers: kits.choose(self.table, gear, self.posted),
        )

    def _preparing_step(self, own: repertoire.Repertoire) -> Step:
        def prepare(answers: Answers) -> None:
            preparing.prepare(own, answers.picks("spells"))

        move = self.rules.moves[own.spec.prepared_with]
        return Step(
            lambda: Question(move.name, [preparing.field(own, "spells")], move.text), prepare
        )

    def _ask_finish(self) -> Question:
        playbook, name_of = self.profile.playbook, self.rules.name_of
        asked = Question("Last things", given=[f"Gear: {playbook.gear}"] if playbook.gear else [])
        asked.given += self._in_brief() if self.rules.damage else []
        hx = self.rules.hx_name
        if playbook.hx and playbook.hx.fixed is not None:
            asked.given.append(
                f"{hx}: you and everyone else start at {signed(playbook.hx.fixed)}, both ways."
            )
        elif self.rules.hx:
            what = f"{hx} and highlights: these come" if self.rules.highlights else f"{hx} comes"
            asked.given.append(f"{what} when the {self.rules.words.mc} starts the go-round.")
        if fixed := playbook.highlights:
            label = f"{name_of(fixed.always)} is highlighted. Highlight one more"
            names = (self.rules.improvements[key].name for key in playbook.improvements)
            hint = (
                f"They stay so until your {hx} with someone reaches "
                f"{signed(fixed.locked_until_hx)}, "
                f"so look at your improvements first: {' · '.join(dict.fromkeys(names))}."
            )
            options = [Option(stat, name_of(stat)) for stat in fixed.one_of]
            asked.fields.append(questions.pick("highlight", label, options, hint=hint))
        if self.rules.advancement:
            asked.fields += advancement.trigger_fields(self.table, self.sheet, needed=False)
        if not (asked.given or asked.fields):
            asked.given.append(f"{self.sheet.name} is ready to play.")
        return asked

    def _in_brief(self) -> list[str]:
        track = self.rules.tracks[hit_points.rules_of(self.table).track]
        most, damage = tracks.most(self.table, self.sheet, track), dealing.usual(self.profile)
        return [f"{self.sheet.name} starts with {most} {track.name}, and deals {damage} damage."]

    def _finish(self, answers: Answers) -> None:
        sheet, playbook = self.sheet, self.profile.playbook
        # Someone who chose the same name meanwhile may have finished first.
        characters.check_name(self.table, sheet)
        self.table.headline(Event.ENTERED, f"{sheet.name} enters play: {playbook.name}", sheet)
        if fixed := playbook.highlights:
            sheet.highlights = {
                highlights.BY_PLAYER: fixed.always,
                highlights.BY_MC: answers.text("highlight"),
            }
            sheet.highlights_locked = True
        if self.rules.advancement:
            advancement.set_trigger(self.table, sheet, answers)

    def _enter_play(self) -> None:
        characters.welcome(self.table, self.sheet)
        # What a character starts with is on the sheet, and would only crowd the log.
        with self.table.unsaid():
            for gear in self.profile.kits:
                kits.taken(self.table, self.sheet, derived.picked_options(self.rules, gear))
                packing.unpack(self.table, gear)
            hit_points.fill(self.table, self.sheet)
        announce(self.table, self.sheet, "enters play")
        party = self.table.living()
        for sheet in party if len(party) > 1 else ():
            if sheet is self.sheet or len(party) == 2:
                announce(self.table, sheet, "has company")
        if self.table.game.playing:
            announce(self.table, self.sheet, "session starts")


def begin(table: Table, seat: str) -> Character:
    """A game with one playbook has no choice of them to make."""
    sheet = characters.begin(table, seat)
    if len(table.rules.playbooks) == 1:
        Creation(table, sheet, {"playbook": list(table.rules.playbooks)}).advance(sheet.step)
    return sheet
