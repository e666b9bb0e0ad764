"""The campaign's cover, showing a picture to everyone, and making room for more."""

from campaign.models import Entry
from campaign.pictures import holders, storing, sweeping
from campaign.writes.registry import MC_ONLY, Act, action
from rules.engine.core.questions import Question
from rules.engine.state.events import Event
from rules.engine.state.refusal import Refusal
from rules.engine.state.values import MC


@action("set-cover", MC_ONLY)
def set_cover(act: Act, picture: str = "") -> None:
    game = act.table.game
    if picture != game.cover:
        game.cover = picture and holders.take(act, picture)
        act.table.headline(Event.EDITED, f"{'Changed' if picture else 'Removed'} the cover")


@action("show-picture", MC_ONLY)
def show_picture(act: Act, picture: str = "") -> None:
    """With no picture, it stops. Showing the same one again opens it again."""
    table, game = act.table, act.table.game
    if picture and game.x_card:
        raise Refusal("x-card-up", "The X-card is up. Lower it before you show a picture.")
    if picture:
        game.showing, game.shown_in = holders.take(act, picture), table.entry
        table.headline(Event.EDITED, "Showed everyone a picture")
    elif game.showing:
        game.showing = ""
        table.headline(Event.EDITED, "Stopped showing the picture")


def _clearing_out(act: Act) -> Question:
    used = _megabytes(storing.weight_of(act.campaign.pk))
    taken = f"Pictures take {used} of this campaign's {storing.megabytes_for(act.campaign)} MB."
    weights = sweeping.out_of_use(act).values_list("weight", flat=True)
    if not weights:
        raise Refusal("nothing-to-clear", f"{taken} All of them are in use.")
    return Question(
        "Clear out old pictures?",
        text=f"{taken} Of that, {_megabytes(sum(weights))} is on no face, page or map, and not in "
        "the log. Once it is cleared out, an undo brings back only an empty frame, and a portrait "
        "cannot be cropped wider.",
        button="Remove for good",
    )


@action("clear-out-pictures", MC_ONLY, asks=_clearing_out, undo=Entry.Undo.NEVER)
def clear_out_pictures(act: Act) -> None:
    if sweeping.remove(sweeping.out_of_use(act)):
        act.table.headline(Event.EDITED, "Cleared out old pictures", to=MC)


def _megabytes(weight: int) -> str:
    return f"{max(weight / 1_000_000, 0.1) if weight else 0:.1f} MB"
