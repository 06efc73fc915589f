"""What a replay shows and says at each step, from each side."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, Literal, TypeAlias

from rummy44._errors import Rummy44Error, quoted, whole_number
from rummy44._messages import Message
from rummy44._records._record import Record, steps
from rummy44.engine._state import State
from rummy44.engine._view import View
from rummy44.languages import Language, say
from rummy44.languages._language import find_language
from rummy44.pictures import svg
from rummy44.replays._narration import worth_telling
from rummy44.replays._packing import Pieces

# Whose eyes. None sees every card.
Side: TypeAlias = int | Literal["spectator"] | None


def seen_from(side: Side, state: State) -> State | View:
    if side is None:
        return state
    if side == "spectator":
        return state.rules.view(state, None)
    whole_number("seat, if it is not 'spectator',", side, 0, state.rules.players - 1)
    return state.rules.view(state, side)


def _reflowed(comment: str) -> str:
    """Its author broke the lines to fit an editor, so only a blank line starts a paragraph."""
    return "\n\n".join(part.replace("\n", " ") for part in re.split(r"\n{2,}", comment))


class Script:
    def __init__(
        self,
        record: Record,
        *,
        seat: Side = None,
        names: Sequence[str] | None = None,
        language: str | Language = "en",
        faces: Any = None,
        start: int = 0,
        comments: bool | None = None,
    ) -> None:
        if not isinstance(record, Record):
            raise Rummy44Error(f"expected a Record, not {quoted(record)}")
        players = record.rules.players
        seen_from(seat, record.states()[0])  # Refuses a wrong seat before the long work.
        self.start = whole_number("start", start, 0, len(record.actions))
        self.game = record.rules.name
        self.names, self.faces, self.language = names, faces, find_language(language)
        self.sides: Sequence[Side] = (None, *range(players)) if seat is None else (seat,)
        self.steps = list(islice(steps(record), start, None))
        # A comment may give away anything, so one seat's page has none unless it is asked to.
        shown = record.comments if comments or (comments is None and seat is None) else {}
        self.comments = {n - start: _reflowed(text) for n, text in shown.items() if n >= start}

    def say(self, message: Message) -> str:
        return say(message, self.language, names=self.names)

    def pictures(self, side: Side) -> Iterator[str]:
        for state, _ in self.steps:
            yield svg(seen_from(side, state), faces=self.faces, names=self.names)

    def narration(self, side: Side) -> Iterator[list[str]]:
        seat = None if side == "spectator" else side
        for _, events in self.steps:
            seen = events if side is None else (event.seen_by(seat) for event in events)
            yield [say(event, self.language, names=self.names) for event in worth_telling(seen)]

    def label(self, side: Side) -> str:
        if side is None:
            return self.say(Message("replay.all_cards", "All cards shown"))
        if side == "spectator":
            return self.say(Message("replay.spectator", "As a spectator sees it"))
        return self.say(Message("replay.side", "As {seat:seat} sees it", seat=side))

    def data(self) -> dict[str, Any]:
        """All that player.js needs, as plain JSON."""
        pieces = Pieces()
        sides = [
            {
                "pictures": pieces.packed(self.pictures(side)),
                "narration": [list(map(pieces.number, told)) for told in self.narration(side)],
            }
            for side in self.sides
        ]
        texts = pieces.texts()
        return {"start": self.start, "comments": self.comments, "pieces": texts, "sides": sides}
