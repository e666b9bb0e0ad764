"""Handing something over, and settling a debt with it."""

from rules.engine.belongings import goods
from rules.engine.combat import casualties
from rules.engine.core import questions, tracks
from rules.engine.core.questions import Field, Option, Posted, Question, first
from rules.engine.figures import forms, scenes
from rules.engine.relations import debts, ties
from rules.engine.relations.debts import Payment
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Figure, Threat
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.engine.state.values import EVERYONE, MC, narrowest
from rules.searching import fold
from rules.typed import capital, clamp, whole_number

# So many fit on a phone as buttons. Beyond that, those who are not at hand go in a list.
_FEW = 8
_SOMEONE_ELSE, _NO_DEBT = "else", "no"


class Gift:
    """The dialog as it is filled in so far. `seen` is the table as whoever fills it in sees it.

    `what` and `receiver` are what the button that opened it already says.
    """

    def __init__(
        self, seen: Table, giver_id: str, posted: Posted, what: str = "", receiver: str = ""
    ) -> None:
        self.seen, self.posted, self.giver = seen, posted, seen.get(Figure, giver_id)
        self.on_offer = [each for each in goods.of(seen, self.giver) if what in ("", each.key)]
        self.receivers = {each.id: each for each in _receivers(seen) if each.id != giver_id}
        self._check(what, receiver)
        self.is_fixed, self.meant_for = bool(what), receiver
        wanted = first(posted, "what") or self._owed_to(receiver)[0]
        self.goods = next((each for each in self.on_offer if each.key == wanted), self.on_offer[0])
        self.to = receiver or first(posted, "to")
        someone = first(posted, "someone") or next((each.id for each in self._far()), "")
        self.receiver = self.receivers.get(someone if self.to == _SOMEONE_ELSE else self.to)

    def _check(self, what: str, receiver: str) -> None:
        if isinstance(self.giver, Character) and self.giver.step:
            raise Refusal("unfinished", "Finish creating this character first.")
        if not self.on_offer:
            counter = goods.counters(self.seen.rules).get(what)
            lack = f"has no {counter.name.lower()}" if counter else "no longer has that"
            lack = lack if what else "has nothing"
            raise Refusal("nothing-to-give", f"{self.giver.name} {lack} to give.")
        if receiver and receiver not in self.receivers:
            raise Refusal("not-on-offer", "They can no longer be given anything.")
        if not self.receivers:
            raise Refusal("nobody-to-pick", "There is nobody to give it to. Add someone first.")

    def _owed_to(self, receiver: str) -> tuple[str, int]:
        """What a debt to them names, and how much of it."""
        for each in self.on_offer if receiver else ():
            for payment in debts.payments(self.seen, self.giver.id, receiver, each.name, 0):
                if payment.is_plain:
                    return each.key, payment.tie.value
        return "", 1

    def _far(self) -> list[Figure]:
        own = ties.of(self.seen, self.giver.id)
        owing = [tie for tie in own if debts.debtor(self.seen, tie) == self.giver.id]
        near = {self.to, *(end for tie in owing for end in (tie.owner, tie.other))}
        return [
            each
            for each in (self.receivers.values() if len(self.receivers) > _FEW else ())
            if not (each.id in near or isinstance(each, Character) or self._is_here(each))
        ]

    def _is_here(self, figure: Figure) -> bool:
        return scenes.is_present(self.seen, figure)

    @property
    def usual_amount(self) -> int:
        return clamp(self._owed_to(self.meant_for)[1], 1, self.goods.most)

    @property
    def amount(self) -> int:
        typed = whole_number(first(self.posted, "amount"))
        return clamp(typed or self.usual_amount, 1, self.goods.most) if self.goods.track else 0

    @property
    def payments(self) -> dict[str, Payment]:
        receiver = self.receiver.id if self.receiver else ""
        found = debts.payments(self.seen, self.giver.id, receiver, self.goods.name, self.amount)
        return {payment.tie.id: payment for payment in found}

    @property
    def debt_field(self) -> str:
        """Named for the gift, so that an answer about another one is not carried over."""
        return f"settles:{self.receiver.id if self.receiver else ''}:{self.goods.key}"

    @property
    def settles(self) -> str:
        plain = (key for key, payment in self.payments.items() if payment.is_plain)
        return first(self.posted, self.debt_field) or next(plain, _NO_DEBT)

    def question(self) -> Question:
        fields = [] if self.is_fixed else [self._what()]
        fields += [] if self.meant_for else self._to_whom()
        if self.goods.track:
            held = "" if self.goods.is_uncounted else f"{self.giver.name} has {self.goods.most}."
            usual, most = self.usual_amount, self.goods.most
            fields.append(questions.number("amount", "How much", usual, 1, most, hint=held))
        if payments := self.payments:
            options = [
                Option(key, ties.sentence(self.seen, each.tie), debts.outcome(each))
                for key, each in payments.items()
            ]
            options.append(Option(_NO_DEBT, "No, leave it as it is"))
            label = "Does this settle a debt?"
            fields.append(questions.pick(self.debt_field, label, options, [self.settles]))
        thing = self.goods.name.lower() if self.goods.track else self.goods.name
        whom = f" to {self.receivers[self.meant_for].name}" if self.meant_for else ""
        title = f"{self.giver.name} gives {thing if self.is_fixed else 'something'}{whom}"
        return Question(title, fields, preview=self._preview(), live=True, button="Give")

    def _what(self) -> Field:
        options = [
            Option(each.key, f"{each.name} of their own" if each.is_uncounted else each.name)
            for each in self.on_offer
        ]
        return questions.pick("what", "What", options, [self.goods.key])

    def _to_whom(self) -> list[Field]:
        far = self._far()
        listed = {each.id for each in far}
        options = questions.named(each for key, each in self.receivers.items() if key not in listed)
        options += [Option(_SOMEONE_ELSE, "Someone else")] if far else []
        fields = [questions.pick("to", "To whom", options)]
        if far and self.to == _SOMEONE_ELSE:
            fields.append(questions.select("someone", "Who", questions.named(far)))
        return fields

    def _preview(self) -> list[str]:
        if self.receiver is None:
            return []
        payment = self.payments.get(self.settles)
        told = self._told(self.giver.name, self.receiver.name)
        return [f"{told} {debts.outcome(payment)}" if payment else told]

    def _told(self, giver: str, receiver: str) -> str:
        if self.goods.track:
            return f"{capital(giver)} gives {receiver} {self.amount} {self.goods.name.lower()}."
        return f"{capital(giver)} gives {receiver} “{self.goods.name}”."

    def make(self, table: Table) -> None:
        self.question().read(table, self.posted)
        if self.receiver is None:
            raise Refusal("needs-answer", "Choose who gets it.")
        # Someone else may have spent it, or paid the debt, since the dialog was drawn.
        if self.goods.track:
            questions.read_number(first(self.posted, "amount"), "How much", 1, self.goods.most)
        if self.settles not in (*self.payments, _NO_DEBT):
            raise Refusal("gone", "That debt has been paid or removed meanwhile.")
        giver, receiver = (table.get(Figure, each.id) for each in (self.giver, self.receiver))
        payment = self.payments.get(self.settles)
        self._say(table, [giver, receiver], payment)
        goods.move(table, self.goods, self.amount, giver, receiver)
        if payment:
            debts.pay(table, payment)

    def _say(self, table: Table, ends: list[Figure], payment: Payment | None) -> None:
        """Players hear of what a character gives or gets, but of no hidden name or secret debt."""
        known = [each for each in ends if not isinstance(each, Threat) or each.is_known]
        to = EVERYONE if any(isinstance(each, Character) for each in ends) else MC
        names = [each.name if each in known or to == MC else "someone" for each in ends]
        debt_to = narrowest([to, table.audience(payment.tie)]) if payment else to
        outcome = debts.outcome(payment) if payment else ""
        title = f"{self._told(*names)} {outcome if debt_to == to else ''}".strip()
        table.headline(Event.GAVE, title, *known, to=to)
        if to != MC and known != ends:
            table.say(Event.GAINED, self._told(*(each.name for each in ends)), *ends, to=MC)
        if payment and debt_to != to:
            table.say(Event.RELATION, outcome, payment.tie, to=debt_to)


def _receivers(table: Table) -> list[Figure]:
    """Those present, then the other characters, then everyone else who is alive."""

    def can_take(threat: Threat) -> bool:
        is_gone = threat.archived or threat.dead or casualties.is_finished(table, threat)
        is_someone = forms.listed_as(table.rules, threat) in ("person", "group")
        return is_someone and not is_gone and tracks.body_of(table, threat) != "vehicle"

    others = sorted(table.where(Threat, can_take), key=lambda each: fold(each.name))
    everyone: list[Figure] = [*table.living(), *others]
    return sorted(everyone, key=lambda each: not scenes.is_present(table, each))
