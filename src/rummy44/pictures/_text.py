"""Words in a picture: keeping them text, and guessing their width without a font."""

import re
import unicodedata

FONT = "Helvetica,Arial,sans-serif"

_NOT_XML = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"})

# In ems, a little more than the bold weight of the fonts above needs.
_WIDTHS = {
    **dict.fromkeys("abcdeghknopqsuvxyz0123456789", 0.59),
    **dict.fromkeys(" .,:;'·ijlI|", 0.3),
    **dict.fromkeys("frt()-!", 0.38),
    **dict.fromkeys("mwMW@%…", 1.0),
}


def escaped(words: str) -> str:
    """The words as XML text, on one line, with a mark for each character that XML forbids."""
    return _NOT_XML.sub("\ufffd", " ".join(words.split())).translate(_ENTITIES)


def width_of(words: str, size: float) -> float:
    return size * sum(_WIDTHS.get(letter) or _rare_width(letter) for letter in words)


def _rare_width(letter: str) -> float:
    if unicodedata.combining(letter):
        return 0
    if letter < "\u0250":
        return 0.62 if letter.islower() else 0.78
    return 1.25 if unicodedata.east_asian_width(letter) in "WF" else 0.9


def clipped(words: str, size: float, room: float) -> str:
    """The words, cut short with an ellipsis if they are wider than the room."""
    words = " ".join(words.split())
    if width_of(words, size) <= room:
        return words
    # A final number is often all that tells "Player 1" from "Player 2".
    end = "…" + words[len(words.rstrip("0123456789")) :][-2:]
    words = words[: max(0, int(room))]
    while words and width_of(words + end, size) > room:
        words = words[:-1]
    return words.rstrip() + end


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
