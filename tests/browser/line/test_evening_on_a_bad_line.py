"""An MC and two players, each on a line of their own that delays, stalls and cuts connections.

Every word typed and every tap made must be there exactly once. EVENINGS=20 plays more seeds.
"""

import os
import random
import re
from collections import Counter
from contextlib import ExitStack
from itertools import count, cycle

import pytest
from playwright.sync_api import expect

from campaign.pages import notes
from rules.engine.state.pieces import Roll, Threat
from tests.browser.screens import Screens
from tests.relay import Fault, Relay

# What a page asks for by itself. A person whose page did not load would simply load it again.
SCRIPTED = re.compile(r"/at/\w+/(do|ask|sync|poll)/")


class Sitter:
    """Someone at the table, who keeps a tally of all that they do."""

    def __init__(self, screens, relay, person, evening):
        self.relay, self.person, self.evening = relay, person, evening
        self.screen = screens.seat(person)
        self.page = self.screen.page
        self.name = person.seat.name

    def word(self):
        return f"{self.name.lower()}{next(self.evening.numbers)}"

    def write(self):
        box = self.page.get_by_role("textbox", name="Shared notes")
        self.screen.world("Journal")
        if not box.is_visible():
            self.screen.tap("Edit Shared notes")
        words = [self.word(), self.word()]
        box.press("Control+End")
        self.page.keyboard.type("".join(f" {word} " for word in words))
        self.evening.written += words

    def fill_in(self, label):
        """Type a word in the open dialog, and tap Confirm twice."""
        word = self.word()
        self.screen.type(label, word)
        self.page.locator("#dialog-confirm").dblclick()
        expect(self.screen.dialog).to_be_hidden()
        return word

    def press(self, name, tallied_as):
        times = self.evening.rng.randint(1, 3)
        self.screen.button(name).click(click_count=times)
        self.evening.taps[tallied_as] += times


class Player(Sitter):
    def mark(self):
        self.screen.tab("Sheet")
        self.press(f"Mark {self.name}: Barter", f"{self.name}: barter")

    def roll(self):
        self.screen.tab("Sheet")
        self.page.locator("button.stat:not([aria-busy])").first.dblclick()
        self.evening.taps[f"{self.name}: rolls"] += 1

    def ask(self):
        self.screen.tab("Table")
        self.screen.button("Message the").dblclick()
        self.evening.messages.append(self.fill_in("Message"))


class Mc(Sitter):
    def mark(self):
        self.screen.tab("Threats")
        self.press("Mark Dremmer's gang", "gang")

    def roll(self):
        """The MC rolls no dice, and plays the next tick, if the last one has got through."""
        self.screen.tab("Table")
        tick = self.screen.button("Next tick")
        if self.evening.taps["ticks"] < 5 and not tick.get_attribute("aria-busy"):
            tick.dblclick()
            self.evening.taps["ticks"] += 1

    def ask(self):
        self.screen.tab("Table")
        self.screen.button("New countdown").dblclick()
        self.evening.countdowns.append(self.fill_in("Name"))


class Evening:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.numbers = count(1)
        self.taps = Counter()
        self.written, self.messages, self.countdowns = [], [], []

    def weather(self):
        """Of each kind of request, every other one meets a fault, and the faults take turns."""
        faults = self.rng.sample(list(Fault), len(Fault))
        mixed = [each for fault in faults for each in (fault, None)]
        turns = {}

        def fault_for(first_line):
            kind = SCRIPTED.search(first_line)
            return next(turns.setdefault(kind[1], cycle(mixed))) if kind else None

        return fault_for

    def play(self, sitter, *acts):
        for act in self.rng.sample(acts, len(acts)):
            getattr(sitter, act)()

    def ordinary_turn(self, sitter):
        self.play(sitter, "mark", "roll", "write", "ask")

    def turn_offline(self, sitter):
        with sitter.relay.down():
            self.play(sitter, "mark", "roll", "write")

    def turn_on_a_stalled_line(self, sitter):
        with sitter.relay.stalled():
            self.play(sitter, "mark", "write")
            # What was under way is lost, and the page reloads with all of it unconfirmed.
            sitter.relay.cut()
        sitter.page.reload()
        expect(sitter.page.locator("body[data-ready]")).to_be_attached()


@pytest.mark.parametrize("seed", range(int(os.environ.get("EVENINGS", 1))))
def test_every_word_and_every_tap_is_there_exactly_once(seed, chromium, site, game, rook, marlow):
    gang = game.threat("Dremmer's gang", "gang")
    game.mc.do("start-battle", {"party": [rook.id, marlow.id]})
    evening = Evening(seed)
    with ExitStack() as stack:
        sitters = []
        for kind, person in ((Mc, game.mc), (Player, rook), (Player, marlow)):
            relay = stack.enter_context(Relay(site))
            screens = stack.enter_context(Screens(chromium, relay.url))
            sitters.append(kind(screens, relay, person, evening))
            relay.delay, relay.pause = evening.rng.uniform(0.01, 0.04), 0.2
            relay.weather = evening.weather()

        turns = (evening.ordinary_turn, evening.turn_offline, evening.turn_on_a_stalled_line)
        plan = [(turn, sitter) for turn in turns for sitter in sitters]
        for turn, sitter in evening.rng.sample(plan, len(plan)):
            turn(sitter)

        for sitter in sitters:
            sitter.relay.weather = None
        for sitter in sitters:
            sitter.screen.is_settled()
            expect(sitter.page.locator(".text-status:not(:text-is('Saved'))")).to_have_count(0)
            expect(sitter.screen.toasts).to_have_count(0)

        table = game.table
        written = notes.find(table, game.mc.seat, "shared").text
        assert sorted(written.split()) == sorted(evening.written)
        messages = [entry.title for entry in game.entries.filter(action="message")]
        assert sorted(messages) == sorted(evening.messages)
        assert [threat.name for threat in table.all(Threat)[1:]] == evening.countdowns
        assert evening.taps == Counter(
            {
                "gang": game.track(gang),
                "ticks": game.track(table.battle, "countdown"),
                **{f"{p.seat.name}: barter": p["barter"] for p in (rook, marlow)},
                **{f"{p.seat.name}: rolls": len(table.of(Roll, p.id)) for p in (rook, marlow)},
            }
        )

        # Everyone sees the same, and the line was as bad as it was meant to be.
        for sitter in sitters:
            expect(sitter.page.locator("[data-place='note:shared']")).to_have_attribute(
                "data-source", written
            )
        met = {
            (fault, SCRIPTED.search(line)[1])
            for sitter in sitters
            for fault, line in sitter.relay.faults
        }
        assert {(fault, "do") for fault in Fault} <= met
        assert any(kind == "sync" for _, kind in met)
