"""The directives that draw: `cards`, `position` and `replay`."""

import inspect
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from docutils.parsers.rst.states import RSTState
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

from rummy44._base.errors import Rummy44Error, quoted, whole_number
from rummy44._cards.deck import Deck
from rummy44._records import Record, RecordError, checked_games
from rummy44.display._viewpoints import Viewpoint, seen_from, split_names, typed_viewpoint
from rummy44.engine._rules import Rules
from rummy44.languages import Language
from rummy44.languages._speech import Speaker
from rummy44.packs import ITALIAN, TAROT, Pack
from rummy44.pictures._pages import either_width
from rummy44.pictures._svg import Thing, svg
from rummy44.replays._page import fragment
from rummy44.replays._script import Script, names_for
from rummy44.sphinxext._output import Illustration, illustrated

# Kept in a page's metadata, which Sphinx clears and merges for us.
FAULTY = "rummy44-faulty"

_logger = logging.getLogger(__name__)
_PACKS = {
    "rummy44": Deck.rummy44(jokers=1),
    "standard": Deck.standard(jokers=1),
    "italian": ITALIAN.deck(),
    "tarot": TAROT.deck(),
}


class _Figure(SphinxDirective):
    has_content = True
    optional_arguments = 1
    final_argument_whitespace = True
    # Options stay text until `run`, where a bad one can fail the build.
    option_spec: ClassVar[dict[str, Callable[[str], Any]]] = {
        **dict.fromkeys(("caption", "faces", "language", "name"), directives.unchanged),
        "class": directives.class_option,
        "align": lambda side: directives.choice(side, ("left", "center", "right")),
    }

    def illustration(self) -> Illustration:
        raise NotImplementedError

    def place_of(self, error: Rummy44Error) -> str:
        return self.get_location()

    def language(self, rules: Rules | None) -> str | Language:
        """The one asked for, or else the site's if we or the game speak it, or else English."""
        if "language" in self.options:
            return str(self.options["language"])
        try:
            return Speaker(self.config.language or "en", None, rules).language
        except Rummy44Error:
            return "en"

    def still(self, thing: Thing, deck: Deck, names: Sequence[str] | None = None) -> Illustration:
        draw = partial(
            svg,
            thing,
            faces=self.options.get("faces"),
            names=names,
            language=self.language(getattr(thing, "rules", None)),
            highlight=deck.parse_cards(self.options.get("highlight", "")),
        )
        wide = draw()
        return illustrated(wide, either_width(wide, draw(narrow=True)))

    def run(self) -> list[nodes.Node]:
        try:
            element = self.element()
        except Rummy44Error as error:
            problem = error.problem if isinstance(error, RecordError) and error.line else str(error)
            _logger.error("%s", problem, location=self.place_of(error))
            self.env.metadata[self.env.docname][FAULTY] = True
            self.env.note_reread()  # Or the next build would pass without a word.
            return []
        self.set_source_info(element)
        self.add_name(element)
        return [element]

    def element(self) -> nodes.Element:
        classes = [f"rummy44-{type(self).__name__.lower()}-figure", *self.options.get("class", ())]
        figure = nodes.figure("", self.illustration(), classes=classes)
        if "align" in self.options:
            figure["align"] = self.options["align"]
        if caption := self.options.get("caption"):
            words, problems = self.state.inline_text(caption, self.lineno)
            figure += nodes.caption(caption, "", *words, *problems)
            self.set_source_info(figure[-1])
        return figure


class Cards(_Figure):
    option_spec: ClassVar = {
        **_Figure.option_spec,
        **dict.fromkeys(("highlight", "pack"), directives.unchanged),
    }

    def illustration(self) -> Illustration:
        deck = self._deck(self.options.get("pack", "rummy44"))
        text = " ".join([*self.arguments, *self.content])
        try:
            cards = deck.parse_cards(text)
        except Rummy44Error as error:
            advice = "" if "pack" in self.options else "; for the 52 cards, add ':pack: standard'"
            raise Rummy44Error(f"{error}{advice}") from error
        if not cards:
            raise Rummy44Error("name some cards, such as 3A 4A 5A")
        return self.still(cards, deck)

    def _deck(self, pack: str) -> Deck:
        if pack in _PACKS:
            return _PACKS[pack]
        try:
            found = resolve_name(pack) if ":" in pack else None
        except (ImportError, AttributeError, ValueError) as error:
            raise Rummy44Error(f"cannot import the pack {quoted(pack)}: {error}") from error
        if not isinstance(found, Pack | Deck):
            raise Rummy44Error(
                f"pack must be {', '.join(_PACKS)} or your own as module:NAME, not {quoted(pack)}"
            )
        if file := getattr(sys.modules[pack.partition(":")[0]], "__file__", None):
            self.env.note_dependency(file)
        return Deck(found)


class FromRecord(_Figure):
    option_spec: ClassVar = {
        **_Figure.option_spec,
        **dict.fromkeys(("names", "seat", "start"), directives.unchanged),
    }

    def record(self) -> Record:
        games = self.games()
        if not self.arguments:
            return Record.from_text("\n".join(self.content), games=games)
        if self.content or "\n" in self.arguments[0] or ": " in self.arguments[0]:
            raise Rummy44Error("give the name of a file or, after a blank line, a record")
        self.env.note_dependency(self._file())
        try:
            return Record.load(self._file(), games=games)
        except OSError as error:
            raise Rummy44Error(f"cannot read {self._file()}: {error.strerror}") from error

    def place_of(self, error: Rummy44Error) -> str:
        if not isinstance(error, RecordError):
            return self.get_location()
        if self.arguments:
            return f"{self._file()}:{error.line or ''}"
        if not error.line or not self.content:
            return self.get_location()
        if isinstance(self.state, RSTState):
            source, offset = self.content.info(error.line - 1)
            return f"{source}:{(offset or 0) + 1}"
        # MyST counts the content's lines from the directive, not from the top of the file.
        source, line = self.get_source_info()
        return f"{source}:{(line or 0) + self.content_offset + error.line}"

    def number(self, option: str) -> Any:
        """The option as a number if it is one. Whatever takes it refuses other text."""
        text = self.options.get(option)
        return int(text) if text and text.isdecimal() and len(text) < 10 else text

    def side(self, record: Record) -> Viewpoint:
        return typed_viewpoint(self.number("seat"), record.rules.players)

    def names(self) -> list[str] | None:
        names = self.options.get("names")
        return split_names(names) if names else None

    def settings(self) -> dict[str, str]:
        """The game's options in `:set:`, as text."""
        found = {}
        for setting in filter(str.strip, self.options.get("set", "").split(",")):
            name, equals, text = setting.partition("=")
            if not equals:
                raise Rummy44Error(f"write each of :set: as NAME=VALUE, not {quoted(setting)}")
            found[name.strip()] = text.strip()
        return found

    def _file(self) -> Path:
        return Path(self.env.relfn2path(self.arguments[0])[1])

    def games(self) -> tuple[type[Rules], ...]:
        names = self.config.rummy44_games
        try:
            if isinstance(names, str):
                raise TypeError("it needs the square brackets")
            games = checked_games(map(resolve_name, names))
        except ModuleNotFoundError as error:
            raise Rummy44Error(
                f"cannot import {error.name!r}, which rummy44_games needs; "
                "add its folder to sys.path in conf.py"
            ) from error
        except (ImportError, AttributeError, TypeError, ValueError) as error:
            raise Rummy44Error(
                f"rummy44_games in conf.py must name your games, as in ['hearts:Hearts']: {error}"
            ) from error
        for game in games:
            self.env.note_dependency(inspect.getfile(game))
        return games


class Position(FromRecord):
    option_spec: ClassVar = {**FromRecord.option_spec, "highlight": directives.unchanged}

    def illustration(self) -> Illustration:
        record, start = self.record(), self.number("start")
        states = record.states()
        at = len(states) - 1
        if start is not None:
            at = whole_number("start", start, 0, len(record.actions))
        state = states[at]
        if at and len(state.results) > len(states[at - 1].results):
            state = state.last_table or state
        seen = seen_from(self.side(record), state)
        return self.still(seen, record.rules.deck, names_for(record, self.names()))


class Replay(FromRecord):
    def illustration(self) -> Illustration:
        record = self.record()
        script = Script(
            record,
            seat=self.side(record),
            names=self.names(),
            language=self.language(record.rules),
            faces=self.options.get("faces"),
            start=self.number("start") or 0,
            comments=True,  # A lesson's comments were written for its readers.
        )
        moves = nodes.enumerated_list(enumtype="arabic", prefix="", suffix=".")
        moves["start"] = script.start + 1
        opening = nodes.container()
        item: nodes.Element = opening
        for frame in script.frames:
            if frame.move > script.start + len(moves):
                item = nodes.list_item()
                moves += item
            item += nodes.paragraph("", " ".join(frame.narration[0]))
            if frame.comment:
                item += nodes.paragraph("", "", nodes.emphasis("", frame.comment))
        illustration = illustrated(script.still(), fragment(script))
        illustration += [opening, moves] if moves.children else [opening]
        return illustration
