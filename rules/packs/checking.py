"""Checking files as a campaign would take them, with no server or database."""

from rules.packs import bundled, faults, reviewing
from rules.packs.composing import check_header, compose, extended_game
from rules.packs.files.decoding import decode
from rules.packs.files.reading import Document, read
from rules.typed import plural


class Checker:
    """Each file goes on top of the sound ones before it, as uploads do."""

    def __init__(self) -> None:
        self.documents: list[Document] = []

    def take(self, raw: bytes) -> tuple[str, list[str]]:
        """What the pack is, and its warnings. Raises the refusal that an upload would get."""
        pack = read(decode(raw))
        header = check_header(pack)
        documents = [*self._beneath(pack), pack]
        rules = compose(documents)
        warnings = reviewing.admit(pack, documents, rules)
        self.documents = documents
        counts = {rules.words.playbook: len(rules.playbooks), "move": len(rules.moves)}
        has = " and ".join(f"{count} {plural(noun, count)}" for noun, count in counts.items())
        if header.extends:
            return f"“{header.name}” adds to {rules.name}, which then has {has}.", warnings
        return f"“{header.name}” is a whole game, with {has}.", warnings

    def _beneath(self, pack: Document) -> list[Document]:
        game = extended_game(pack)
        if not game:
            return []
        if self.documents and bundled.game_of(self.documents[0]) == game:
            return self.documents
        games = bundled.games()
        if game not in games:
            cause = (
                f"“{game}” is not a game that comes with Sitch ({', '.join(games)}). "
                "If it is your own, name its file before this one"
            )
            raise faults.refusal([(("extends",), cause)], [pack])
        return games[game]
