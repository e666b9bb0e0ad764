"""What the MC keeps: fronts, threats, cast and free countdowns, in the pack's forms."""

from rules.engine.belongings import suits
from rules.engine.core import questions, tracks
from rules.engine.core.effects import Situation, apply, known
from rules.engine.core.prompts import Notice
from rules.engine.core.questions import LINE_LIMIT, Answers, Field, Option, Posted, Question
from rules.engine.damage import hit_points
from rules.engine.figures import faces, forms, scenes, stat_lines
from rules.engine.running import countdowns
from rules.engine.state.events import Event
from rules.engine.state.pieces import VISIBILITY, Fighter, Holder, Map, Threat
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.engine.state.values import MC, NAME_LIMIT
from rules.schema import effects
from rules.schema.ruleset import Ruleset
from rules.schema.world import FormField
from rules.typed import capital, whole_number

_NONE = Option("", "None")
_TEXTS = ("name", "visibility", "front", "text", "status", "tags")


def ordered(table: Table) -> list[Threat]:
    return sorted(table.all(Threat), key=lambda threat: threat.order)


def groups(table: Table) -> list[Threat]:
    """The fronts. One whose form was dropped keeps its members."""
    rules, every = table.rules, ordered(table)
    in_use = {threat.front for threat in every}

    def is_group(each: Threat) -> bool:
        form = forms.of(rules, each)
        return form.groups or (each.id in in_use and not form.listed_as)

    return list(filter(is_group, every))


def impulse_key(rules: Ruleset, threat: Threat) -> str:
    """Which field of its form holds its kind and impulse, if any does."""
    return next((key for key, f in forms.of(rules, threat).fields.items() if f.impulse), "")


def threatens(rules: Ruleset, threat: Threat) -> bool:
    """A person, place or group is a threat while it has an impulse or a countdown."""
    return threat.has_countdown or impulse_key(rules, threat) in threat.fields


def is_plain(rules: Ruleset, threat: Threat) -> bool:
    """A person or place that is no threat, and so is not listed among them."""
    form = forms.of(rules, threat)
    if form.groups or form.listed_as not in ("person", "place") or threatens(rules, threat):
        return False
    # A building is there to be shot at, unless it is all that the game has for a place.
    return form.harmed_as != "building" or threat.form == forms.for_listing(rules, "place")


def above(table: Table, threat: Threat) -> list[Threat]:
    """The threat or front whose cast it is in, then that one's, and so on."""
    found = {threat.id: threat}
    while (next_up := table.find(Threat, threat.front)) and next_up.id not in found:
        threat = found[next_up.id] = next_up
    return list(found.values())[1:]


def front_field(table: Table, threat: Threat) -> list[Field]:
    """A front, or else the threat whose cast it is in already."""
    fronts = groups(table)
    if forms.of(table.rules, threat).groups or threat.id in [front.id for front in fronts]:
        return []
    offered = [front for front in fronts if not front.archived]
    offered += [each for each in above(table, threat)[:1] if each not in offered]
    label = forms.of(table.rules, fronts[0]).name if fronts else "In the cast of"
    field = questions.select("front", label, [_NONE, *questions.named(offered)], threat.front)
    return [field] if offered else []


def impulses(rules: Ruleset) -> list[Option]:
    return [
        Option(key, f"{kind.name}: {impulse.name}", impulse.text, group=kind.name)
        for kind in rules.threats.types.values()
        for key, impulse in kind.impulses.items()
    ]


def question(table: Table, threat: Threat, posted: Posted) -> Question:
    form = forms.of(table.rules, threat)
    seen = [Option(key, name) for key, name in VISIBILITY.items()]
    fields = [questions.name(value=threat.name)]
    # Harm and armor come first only for what is there to fight, such as a gang.
    is_a_force = form.always_fights and form.listed_as != "person"
    if form.can_be_armed and is_a_force:
        fields += _fighting(table, threat)
    fields += _stat_line(table, threat)
    fields.append(questions.select("visibility", "Players see it", seen, threat.visibility))
    story, clock = _story(table, threat), countdowns.fields(form, threat, posted)
    if form.countdown == "always":
        fields += clock + questions.folded_under("More", story)
    else:
        fields += questions.folded_under("More", story) if is_a_force else story
        fields += clock
    if form.can_be_armed and not (is_a_force or table.rules.damage):
        fields += questions.folded_under("In a fight", _fighting(table, threat))
    new = f"New {form.name if form.name.isupper() else form.name.lower()}"
    title, key = (
        f"Edit {threat.name}" if threat.id else new,
        stat_lines.field_of(table.rules, threat),
    )
    typed = questions.first(posted, key) if key in posted else threat.fields.get(key, "")
    read = stat_lines.read(table.rules, typed[:LINE_LIMIT])
    return Question(
        title, fields, form.text, preview=[f"{capital(str(read))}."] * bool(read), live=True
    )


def _stat_line(table: Table, threat: Threat) -> list[Field]:
    rules, key = table.rules, stat_lines.field_of(table.rules, threat)
    if not key:
        return []
    spec, value = forms.of(rules, threat).fields[key], threat.fields.get(key, "")
    words = [each.replace("-", " ") for each in rules.damage.traits] if rules.damage else []
    is_a_monster = rules.damage and rules.damage.form == threat.form
    ideas = words if is_a_monster and not value else []
    return [questions.text(key, spec.name, value, hint=spec.text, suggestions=ideas)]


def _fighting(table: Table, threat: Threat) -> list[Field]:
    harm, form = table.rules.harm, forms.of(table.rules, threat)
    if harm is None:
        hint = "Such as pinned, or fled"
        return [questions.text("status", "Status", threat.status, most=80, hint=hint)]
    fields = [
        questions.number("harm", "Harm it deals", threat.harm, 0, 20),
        questions.number("armor", "Armor", threat.armor, 0, 20),
        questions.text("tags", "Weapon tags", threat.tags, most=200, hint="Such as far, ap"),
    ]
    if form.harmed_as == "gang" or form.may_fight:
        sizes = [Option(str(n), capital(size)) for n, size in enumerate(harm.sizes)]
        size = min(threat.size, len(sizes) - 1)
        fields.append(questions.select("size", "Size", sizes, str(size)))
    return fields


def _story(table: Table, threat: Threat) -> list[Field]:
    rules, fields = table.rules, front_field(table, threat)
    for key, spec in forms.fields_of(rules, threat).items():
        if key != stat_lines.field_of(rules, threat):
            fields += form_field(rules, key, spec, threat.fields.get(key, ""))
    hint = "Players never see these."
    return [*fields, questions.long_text("text", "Your notes on it", threat.text, hint=hint)]


def form_field(rules: Ruleset, key: str, spec: FormField, value: str) -> list[Field]:
    hint = f"{spec.text} Players see this once it is shown.".strip() if spec.public else spec.text
    # Words that were written before the field became a number are not thrown away.
    if spec.number and (whole_number(value) is not None or not value):
        return [questions.number(key, spec.name, whole_number(value), -999, 999, hint=hint)]
    if not (spec.options or spec.impulse):
        return [questions.long_text(key, spec.name, value, hint=hint)]
    options = [Option(name, name) for name in spec.options]
    if spec.impulse:
        options += [Option(o.key, f"{o.name} ({o.text})", group=o.group) for o in impulses(rules)]
    if value and value not in [option.key for option in options]:
        options.insert(0, Option(value, value))
    chosen = questions.select(key, spec.name, [_NONE, *options], value, hint=hint)
    return [chosen] if options else []


def blank(rules: Ruleset, key: str) -> Threat:
    """Any game can have people, places and countdowns, whether it has forms for them or not."""
    if key not in (*rules.forms, "npc", "place", "countdown"):
        raise Refusal("no-such-form", "This game has no such kind of threat.")
    form = forms.of(rules, Threat(form=key))
    return Threat(
        form=key,
        has_countdown=form.countdown != "optional",
        length=form.clock.max,
        labels=[label[:NAME_LIMIT] for label in form.clock.labels],
        size=int(form.harmed_as == "gang"),
    )


def write(table: Table, threat: Threat, answers: Answers) -> None:
    was_seen, most = threat.visibility, stat_lines.of(table.rules, threat).hp
    for name in answers.given.keys() & _TEXTS:
        setattr(threat, name, answers.text(name))
    for name in answers.given.keys() & {"harm", "armor", "size"}:
        setattr(threat, name, answers.number(name))
    for key in forms.fields_of(table.rules, threat):
        tracks.put(threat.fields, key, answers.text(key))
    hit_points.follow_stat_line(table, threat, most)
    countdowns.write(forms.of(table.rules, threat), threat, answers)
    verb = "Edited" if threat.id else "Added"
    if not threat.id:
        add(table, threat)
    if _revealed(threat, was_seen):
        _tell_of(table, threat)
    else:
        table.headline(Event.EDITED, f"{verb} {threat.name}", threat, to=MC)


def _revealed(threat: Threat, was: str) -> bool:
    return was == "hidden" and threat.is_known


def _tell_of(table: Table, threat: Threat) -> None:
    table.headline(Event.REVEALED, f"Revealed: {threat.name}", threat.id)
    if threat.present or table.game.place == threat.id:
        scenes.appear(table, threat)


def add(table: Table, threat: Threat) -> Threat:
    threat.order = max((other.order for other in table.all(Threat)), default=0) + 1
    faces.give(table, threat)
    return table.add(threat)


def show(table: Table, threat: Threat, visibility: str) -> None:
    if visibility not in VISIBILITY:
        raise Refusal("bad-request", "A threat is hidden, shown by name only, or shown.")
    was, threat.visibility = threat.visibility, visibility
    if _revealed(threat, was):
        _tell_of(table, threat)
    elif visibility != was:
        table.headline(
            Event.EDITED, f"{threat.name} is now {VISIBILITY[visibility].lower()}", threat, to=MC
        )


def move(table: Table, threat: Threat, step: int) -> None:
    """Swap places with the neighbour that is listed beside it."""
    fronts = {group.id for group in groups(table)}

    def shelf(each: Threat) -> tuple[bool, str, bool]:
        return each.id in fronts, each.front, each.archived

    row = [other for other in ordered(table) if shelf(other) == shelf(threat)]
    if not is_plain(table.rules, threat):
        row = [other for other in row if not is_plain(table.rules, other)]
    place = row.index(threat) + (1 if step > 0 else -1)
    if 0 <= place < len(row):
        threat.order, row[place].order = row[place].order, threat.order
        table.headline(
            Event.EDITED, f"Moved {threat.name} {'down' if step > 0 else 'up'}", threat, to=MC
        )


def archive(table: Table, threat: Threat, archived: bool) -> None:
    if threat.archived != archived:
        threat.archived = archived
        table.headline(
            Event.EDITED, f"{'Archived' if archived else 'Restored'} {threat.name}", threat, to=MC
        )
        for fighter in table.of(Fighter, threat.id):
            table.remove(fighter)


def delete(table: Table, threat: Threat) -> None:
    table.headline(Event.EDITED, f"Deleted {threat.name}", threat, to=MC)
    release_cast(table, threat)
    for there in table.where(Threat, lambda other: other.place == threat.id):
        there.place = ""
    for drawn in table.where(Map, lambda each: each.place == threat.id):
        drawn.place = ""
    if table.game.place == threat.id:
        table.game.place = ""
    table.remove(threat)


def release_cast(table: Table, threat: Threat) -> None:
    """They stay in its front, if it has one."""
    for member in table.where(Threat, lambda other: other.front == threat.id):
        member.front = "" if threat.front == member.id else threat.front


@apply.register
def _bring_in(effect: effects.BringIn, situation: Situation, subject: Holder) -> None:
    table = situation.table
    npc = add(
        table, Threat(name=situation.worded(effect.npc), form=forms.for_body(table.rules, "npc"))
    )
    tracks.put(npc.fields, impulse_key(table.rules, npc) or "impulse", effect.impulse or "")
    if effect.suit and table.rules.suit:
        suits.fit_standard(table, suits.give(table, npc))
    if effect.shown:
        show(table, npc, "shown")
        return
    news = f"“{npc.name}” is among your threats, to name and reveal."
    Notice.leave(table, subject, {"text": f"{subject.name} called in an NPC: {news}"}, for_mc=True)


@apply.register
def _wind(effect: effects.Wind, situation: Situation, subject: Holder) -> None:
    table = situation.table
    whose = known(table, situation.values.get(effect.of, "")) if effect.of else subject
    if isinstance(whose, Threat) and whose.has_countdown:
        if not tracks.mark(table, whose, tracks.COUNTDOWN, situation.amount(effect.countdown)):
            tracks.rely_on(table, whose, tracks.ITS_COUNTDOWN)
    elif whose:
        # Whether someone has a countdown may be a secret.
        table.say(Event.TOLD, f"{whose.name} has no countdown to move.", whose, to=MC)
