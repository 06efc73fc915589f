"""Handing a page's contents to Typst. They go as data, so no text can be taken for markup."""

import json
from functools import cache
from importlib.resources import files
from typing import Literal, TypeAlias

from rummy44._base.errors import Rummy44Error, hint, quoted
from rummy44._base.extras import require
from rummy44._base.files import encoded
from rummy44._base.messages import Message
from rummy44.languages._language import without_region
from rummy44.languages._speech import Speaker
from rummy44.pictures._colours import PAPER, on_paper
from rummy44.pictures._text import FONT

Paper: TypeAlias = Literal["a4", "letter"]

DATE = Message("print.date", "Date")
_PAPERS = {"a4": "a4", "letter": "us-letter"}
_FONT = "Libertinus Serif"  # It is part of Typst, so every machine prints alike.


def typeset(template: str, paper: Paper, speaker: Speaker, title: str, **contents: object) -> bytes:
    if paper not in (papers := tuple(_PAPERS)):
        raise Rummy44Error(f"there is no paper {quoted(paper)}; {hint(paper, papers)}")
    typst, folder = require("typst", "print"), files(__package__)
    code = without_region(speaker.language.code)
    language = code if code.isascii() and code.isalpha() and len(code) in (2, 3) else "en"
    data = {"paper": _PAPERS[paper], "font": _FONT, "language": language, "title": title}
    project = {
        "main.typ": folder.joinpath(f"{template}.typ").read_bytes(),
        "page.typ": folder.joinpath("page.typ").read_bytes(),
        "data.json": encoded(json.dumps(data | contents, ensure_ascii=False)),
    }
    pdf: bytes = typst.compile(project, format="pdf", font_paths=_fonts())
    return pdf


@cache
def _fonts() -> object:
    """Typst's own and the computer's, which take a while to list."""
    return require("typst", "print").Fonts()


def for_print(picture: str) -> str:
    """In the light style and the page's font, with no ink spent on the white of a card."""
    picture = picture.replace(f'font-family="{FONT}"', f'font-family="{_FONT}"')
    return on_paper(picture).replace(f'fill="{PAPER}"', 'fill="#fff"')
