"""Turning arguments into games, bots and records, the user's own included."""

from __future__ import annotations

import re
import sys
import zlib
from argparse import Namespace
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from rummy44._errors import InvalidOptionError, Rummy44Error, hint, quoted, whole_number
from rummy44._records import Record, RecordError
from rummy44._records._values import as_key, read_option
from rummy44._registry import find_game
from rummy44.engine._rules import Rules

if TYPE_CHECKING:
    from rummy44.bots import Bot

_OWN = re.compile(r"(.+\.py)(?::(\w*))?", re.IGNORECASE | re.DOTALL)


def game_class(name: str) -> type[Rules]:
    if not (own := _OWN.fullmatch(name)):
        return find_game(name)
    games = {
        key: value
        for key, value in vars(_module(own[1])).items()
        if isinstance(value, type) and issubclass(value, Rules)
    }
    chosen: type[Rules] = _chosen(own, games, "game")
    return chosen


def rules_from(arguments: Namespace) -> Rules:
    game = game_class(arguments.game)
    options: dict[str, Any] = {}
    for setting in arguments.set:
        name, equals, text = setting.partition("=")
        if not equals or not text.strip():
            raise InvalidOptionError(f"write --set NAME=VALUE, not {quoted(setting)}")
        options[as_key(name)] = read_option(game, as_key(name), text)
    return game(**options)


def record_from(file: str, game: str | None) -> Record:
    kind = None if game is None else game_class(game)
    try:
        record = Record.load(file, games=[kind] if kind else [])
    except RecordError as error:
        is_unknown = kind is None and "there is no game" in error.problem
        advice = " (name a game of your own as FILE.py:CLASS)" if is_unknown else ""
        raise Rummy44Error(f"{file}: {error}{advice}") from error
    if kind and type(record.rules) is not kind:
        raise Rummy44Error(f"{file} is a match of {record.rules.name}, not of {kind.name}")
    return record


def bots_from(text: str, count: int) -> list[Bot]:
    names = [name.strip() for name in text.split(",")]
    if len(names) > count:
        raise Rummy44Error(f"--bots names {len(names)}, but there is room for only {count}")
    return [_bot(name) for name in names + names[-1:] * (count - len(names))]


def seat_from(seat: int | str | None, rules: Rules) -> int | None:
    return whole_number("--seat", seat, 0, rules.players - 1) if isinstance(seat, int) else None


def names_from(text: str | None, rules: Rules) -> list[str] | None:
    if text is None:
        return None
    names = [" ".join(name.split()) for name in text.split(",")]
    if len(names) != rules.players or not all(names):
        raise Rummy44Error(f"--names needs {rules.players} names, with commas between them")
    return names


def _bot(name: str) -> Bot:
    from rummy44.bots import HeuristicBot, RandomBot, SearchBot

    if own := _OWN.fullmatch(name):
        found = vars(_module(own[1])).items()
        bots = {k: v for k, v in found if isinstance(v, type) and hasattr(v, "choose")}
        bot: Bot = _chosen(own, bots, "bot")()
        return bot
    if budget := re.fullmatch(r"search:([0-9]{1,9})", name.lower()):
        return SearchBot(iterations=int(budget[1]))
    known: dict[str, type[Bot]] = {
        "heuristic": HeuristicBot,
        "random": RandomBot,
        "search": SearchBot,
    }
    if name.lower() not in known:
        raise Rummy44Error(f"there is no bot {quoted(name)}; {hint(name, known)}")
    return known[name.lower()]()


def _chosen(own: re.Match[str], classes: dict[str, Any], noun: str) -> Any:
    """The class named after the colon, or else the only one that the file defines."""
    file, name = own.groups()
    if name in classes:
        return classes[name]
    defined = [key for key, kind in classes.items() if kind.__module__ == _module(file).__name__]
    if not defined:
        raise Rummy44Error(f"{file} defines no {noun}")
    if not name and len(defined) == 1:
        return classes[defined[0]]
    problem = f"has no {noun} {quoted(name)}" if name else f"defines more than one {noun}"
    raise Rummy44Error(f"{file} {problem}; write {' or '.join(f'{file}:{k}' for k in defined)}")


def _module(file: str) -> ModuleType:
    """Run a file once, under a name that every process agrees on, so that its classes pickle."""
    path = Path(file).resolve()
    name = f"_rummy44_{zlib.crc32(bytes(path)):08x}"
    if name not in sys.modules:
        source = Path(file).read_bytes()
        spec = spec_from_file_location(name, path.with_suffix(".py"))
        assert spec is not None
        module = sys.modules[name] = module_from_spec(spec)
        sys.path.append(str(path.parent))  # So that it can import its neighbours.
        try:
            exec(compile(source, path, "exec", dont_inherit=True), vars(module))
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]
