"""The directives `card-exercise` and `rule-sheet`."""

from collections.abc import Sequence
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives

from rummy44 import exercises
from rummy44._base.errors import Rummy44Error, whole_number
from rummy44._catalogue import find_game, own_sheets
from rummy44._records import as_key, read_option
from rummy44.engine._rules import Rules
from rummy44.exercises._exercise import setting
from rummy44.exercises._html import answer_line, instruction
from rummy44.languages._speech import Speaker
from rummy44.printing._rule_sheet import sheet_tree
from rummy44.sphinxext._directives import FromRecord
from rummy44.sphinxext._markdown import as_nodes
from rummy44.sphinxext._output import Illustration


class _OfAGame(FromRecord):
    def rules(self, name: str) -> Rules[Any]:
        """The game of that name, the site's own first, with the settings of `:set:`."""
        game = find_game(name, self.games())
        given = {as_key(key): text for key, text in self.settings().items()}
        options: dict[str, Any] = {key: read_option(game, key, text) for key, text in given.items()}
        return game(**options)


class Exercise(_OfAGame):
    option_spec: ClassVar = {
        **{name: read for name, read in FromRecord.option_spec.items() if name != "faces"},
        **dict.fromkeys(("kind", "game", "set", "seed"), directives.unchanged),
    }

    def illustration(self) -> Illustration:
        exercise = self._generated() if "game" in self.options else self._posed()
        question = f"{exercise.question} {instruction(exercise)}".strip()
        first = " ".join(setting(exercise)) or question
        words = nodes.paragraph("", first)
        illustration = Illustration("", words, html=exercise.to_html())
        if first != question:
            illustration += nodes.paragraph("", question)
        illustration += _bullets([choice.text for choice in exercise.choices])
        illustration += nodes.paragraph("", "", nodes.emphasis("", answer_line(exercise)))
        illustration += _bullets(exercise.explanation)
        return illustration

    def _generated(self) -> exercises.Exercise:
        if self.arguments or self.content or {"seat", "start"} & self.options.keys():
            raise Rummy44Error("an exercise from :game: takes no record, :seat: or :start:")
        if not self.options.get("seed"):
            raise Rummy44Error("an exercise from :game: needs a :seed:, such as 1")
        rules = self.rules(self.options["game"])
        language, seed = self.language(rules), self.options["seed"]
        return exercises.generate(
            self._kind(), rules, seed=seed, language=language, names=self.names()
        )

    def _posed(self) -> exercises.Exercise:
        if {"seed", "set"} & self.options.keys() or not (self.arguments or self.content):
            raise Rummy44Error("give an exercise either a record, or :game: and :seed:")
        record = self.record()
        if (start := self.number("start")) is not None:
            start = whole_number("start", start, 0, len(record.actions))
            while len(record.actions) > start:
                record = record.undo()
        language, seat = self.language(record.rules), self.number("seat")
        return exercises.pose(
            self._kind(), record, seat=seat, language=language, names=self.names()
        )

    def _kind(self) -> str:
        return str(self.options.get("kind", ""))


def _bullets(lines: Sequence[str]) -> list[nodes.Node]:
    items = [nodes.list_item("", nodes.paragraph("", line)) for line in lines]
    return [nodes.bullet_list("", *items, bullet="-")] if items else []


class RuleSheet(_OfAGame):
    has_content = False
    required_arguments, optional_arguments = 1, 0
    option_spec: ClassVar = {
        **dict.fromkeys(("language", "name", "set"), directives.unchanged),
        "class": directives.class_option,
        "short": directives.flag,
    }

    def element(self) -> nodes.Element:
        rules = self.rules(self.arguments[0])
        speaker = Speaker(self.language(rules), game=rules)
        for sheet in own_sheets(type(rules)).values():
            self.env.note_dependency(str(sheet))
        tree = sheet_tree(rules, speaker, short="short" in self.options, extra="sphinx")
        classes = ["rummy44-rule-sheet", *self.options.get("class", ())]
        return nodes.container("", *as_nodes(tree), classes=classes)
