"""The arguments that several subcommands take."""

from argparse import SUPPRESS, ArgumentTypeError
from functools import partial

from rummy44._base.errors import quoted
from rummy44._base.messages import Message
from rummy44._cli._parser import Parser

_FILE = Message("usage.value.file", "FILE")
_WHICH_GAME = Message("usage.game", "a game's name, or FILE.py:CLASS for a game of your own")


def add_game(parser: Parser, purpose: Message = _WHICH_GAME, *, nargs: str | None = None) -> None:
    parser.take("game", value=Message("usage.value.game", "GAME"), nargs=nargs, purpose=purpose)


def add_language(parser: Parser) -> None:
    parser.take(
        "--lang",
        value=Message("usage.value.language", "LANG"),
        default=SUPPRESS,
        purpose=Message(
            "usage.lang", "en (the default), fr, or a .po file; repeat it to add more files"
        ),
    )


def add_files(parser: Parser) -> None:
    parser.take(
        "--save",
        value=_FILE,
        purpose=Message("usage.save", "keep the match in this new file, move by move"),
    )
    parser.take(
        "--resume", value=_FILE, purpose=Message("usage.resume", "go on with a saved match")
    )


def add_options(parser: Parser) -> None:
    parser.take(
        "--set",
        value=Message("usage.value.setting", "NAME=VALUE"),
        action="append",
        default=[],
        purpose=Message("usage.set", "set an option, as in --set players=3; repeat it for more"),
    )


def add_record(parser: Parser, of_page: Message) -> None:
    parser.take("file", value=_FILE, purpose=Message("usage.record", "a record, as text or JSON"))
    parser.take(
        "--game",
        value=Message("usage.value.class", "FILE.py:CLASS"),
        purpose=Message("usage.own_game", "the game, if it is your own"),
    )
    parser.take("--html", value=Message("usage.value.page", "OUT"), purpose=of_page)


def add_match(parser: Parser) -> None:
    add_options(parser)
    add_seed(parser, Message("usage.seed", "any text; the same seed gives the same deals"))
    parser.take(
        "--bots",
        value=Message("usage.value.bots", "BOT,..."),
        default="heuristic",
        purpose=Message(
            "usage.bots",
            "easy, medium, hard, heuristic (the default), random, search, search:ITERATIONS "
            "or FILE.py:CLASS; the last one fills the remaining seats",
        ),
    )


def add_seed(parser: Parser, purpose: Message) -> None:
    parser.take("--seed", value=Message("usage.value.seed", "SEED"), purpose=purpose)


def add_names(parser: Parser) -> None:
    purpose = Message("usage.names", "the players' names, by seat")
    parser.take("--names", value=Message("usage.value.names", "NAME,..."), purpose=purpose)


def add_seat(parser: Parser, purpose: Message, name: str = "--seat") -> None:
    value = Message("usage.value.seat", "SEAT")
    parser.take(name, value=value, type=partial(_seat, parser), purpose=purpose)


def add_number(parser: Parser, name: str, purpose: Message, most: int = 10**9) -> None:
    value = Message("usage.value.number", "N")
    parser.take(name, value=value, type=partial(_number, parser, most), purpose=purpose)


def _seat(parser: Parser, text: str) -> int | str:
    if text.lower() in ("spectator", parser.say(Message("usage.word.spectator", "spectator"))):
        return "spectator"
    if not text.isdecimal() or len(text) > 9:
        problem = Message(
            "usage.bad_seat",
            "expected a seat's number or 'spectator', not {text}",
            text=quoted(text),
        )
        raise ArgumentTypeError(parser.say(problem))
    return int(text)


def _number(parser: Parser, most: int, text: str) -> int:
    if not text.isdecimal() or len(text) > 20 or not 1 <= int(text) <= most:
        problem = Message(
            "usage.bad_number", "expected 1 to {most:,}, not {text}", most=most, text=quoted(text)
        )
        raise ArgumentTypeError(parser.say(problem))
    return int(text)
