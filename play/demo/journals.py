"""The pages that the demos start with."""

from play.demo.script import Sitter
from rules.engine.state.pieces import Note


def of_the_interstate(mc: Sitter) -> None:
    _page(
        mc,
        "The toll",
        "[[Dremmer]] takes his cut at the [[toll gate]], and [[Foster]] counts it twice.",
        "",
        "| Crossing | In spring | Now |",
        "|---|---|---|",
        "| On foot | A day's water | Two days' |",
        "| A truck | 1 barter | 2 barter, and half its diesel |",
        "| A dolphin in a walkingsuit | Free | Nobody has dared to ask |",
        "",
        "[[Rook]] is three crossings behind. The only other way east is [[the low road]].",
    )
    _page(
        mc,
        "The gate key",
        "Brass, as long as a forearm. It opens the sluice under the [[pump house]], and "
        "[[Keeler]] wore it on a cord. It was not on her when [[Marlow]] got there.",
        "",
        "- [x] Search her bunk",
        "- [ ] Ask [[Tum Tum]] who drank late that night",
        "- [ ] Get [[Gabi]] to dive the cistern",
    )
    _page(
        mc,
        "What is really going on",
        "[[Tum Tum]] sold [[the gate key]], but [[Mice]] lifted it from the buyer and has been "
        "in the pipes ever since. [[Dremmer]] thinks that the crew has it.",
        "",
        "If the sluice opens, [[the Salt Choir]] comes in with the tide.",
        readers="mc",
    )


def of_cold_storage(mc: Sitter) -> None:
    _page(
        mc,
        "The job",
        "[[Null Sato]] pays on delivery, at [[the docking ring]]: one backup out of "
        "[[the ego vault]], unopened. No name, only a shelf mark.",
        "",
        "- [x] Get [[Vesh]] past [[Anouk Tanaka|Tanaka]]",
        "- [ ] Have [[Ione]] find 9-114 in the index",
        "- [ ] Find out who [[the client]] is",
    )
    _page(
        mc,
        "Who is in 9-114",
        "The sister of [[Anouk Tanaka]], awake for eleven years. [[The night archivist]] reads to "
        "her, which is why the rack is warm. Whoever finishes [[the job]] switches her off.",
        readers="mc",
    )


def _page(writer: Sitter, title: str, *lines: str, readers: str = "table") -> None:
    writer.do("add-page", {"name": title, "readers": readers})
    writer.do("write-note", {"text": "\n".join(lines)}, book=writer.table.all(Note)[-1].id)
