"""What all events have in common."""

from typing import Any, ClassVar, Self

import attrs

from rummy44._base.json import plain_fields
from rummy44._base.messages import Message, as_sentence
from rummy44._base.seated import AtTable, onlooker


@attrs.frozen
class Event(AtTable):
    """Something that happened at the table. ``str`` tells it as an English sentence."""

    kind: ClassVar[str]
    """Names the class in JSON."""

    @property
    def message(self) -> Message:
        """The sentence, ready for translation."""
        raise NotImplementedError

    @property
    def code(self) -> str:
        """A stable name for the sentence."""
        return self.message.code

    @property
    def details(self) -> dict[str, Any]:
        """The values in the sentence, as plain JSON."""
        return self.message.details

    def seen_by(self, seat: int | None) -> Self:
        """The event without what that seat may not see. ``None`` is a spectator."""
        onlooker(self, seat)
        return self

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON: ``kind``, a key for each attribute, ``code``, ``details`` and ``text``."""
        return {
            "kind": self.kind,
            **plain_fields(self),
            **self.message.to_dict(),
            "text": str(self),
        }

    def __str__(self) -> str:
        return as_sentence(str(self.message))
