"""The errors that bad input raises, and the hints that go in them."""

from collections.abc import Iterable
from operator import index
from typing import Any

from rummy44._messages import Message, as_message


class Rummy44Error(ValueError):
    """Any bad input to this library. The message names the cause."""

    __module__ = "rummy44"

    def __init_subclass__(cls) -> None:
        # A traceback should show the name that a user would import, not a private module.
        if cls.__module__.startswith("rummy44.") and cls.__name__[0] != "_":
            cls.__module__ = cls.__module__.partition("._")[0]


class _RuleError(Rummy44Error):
    def __init__(self, reason: Message | str) -> None:
        super().__init__(as_message(reason))

    @property
    def reason(self) -> Message:
        """The rule that was broken."""
        reason: Message = self.args[0]
        return reason

    @property
    def code(self) -> str:
        """A stable name for the rule."""
        return self.reason.code

    @property
    def details(self) -> dict[str, Any]:
        """The values in the sentence, as plain JSON."""
        return self.reason.details

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON: ``code``, ``details`` and the English ``text``."""
        return self.reason.to_dict()


class IllegalActionError(_RuleError):
    """The rules do not allow this action now. It reveals no hidden card."""


class InvalidMeldError(_RuleError):
    """These cards are neither a run nor a set."""


class InvalidOptionError(Rummy44Error):
    """An unknown game or option, or a value that the game cannot be played with."""


class ParseError(Rummy44Error):
    """Text that is not a card, an action or a record."""


def quoted(value: object) -> str:
    """The repr of somebody's input, cut short enough for a one-line error."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"  # Python refuses to print the longest.
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:57]}..."


def hint(word: object, known: Iterable[str]) -> str:
    """The nearest known name, or else all of them."""
    from difflib import get_close_matches  # Slow to import, and only errors need it.

    names = list(known)
    nearest = get_close_matches(str(word)[:100].lower(), names, n=1)
    return f"did you mean {nearest[0]!r}?" if nearest else f"choose from {', '.join(names)}"


def as_int(value: object) -> object:
    """A plain int in place of another library's, such as NumPy's. Anything else is unchanged."""
    if type(value) is int or isinstance(value, bool) or not hasattr(type(value), "__index__"):
        return value
    try:
        return index(value)  # type: ignore[arg-type]
    except TypeError:  # An array.
        return value


def whole_number(
    name: str, value: object, least: int, most: int, error: type[Rummy44Error] = Rummy44Error
) -> int:
    """The value, if it is a whole number in range. `True` is not one."""
    number = as_int(value)
    if type(number) is not int or not least <= number <= most:
        allowed = str(least) if least == most else f"a whole number from {least:,} to {most:,}"
        raise error(f"{name} must be {allowed}, not {quoted(value)}")
    return number
