"""Reading the command line."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from functools import partial

from rummy44._base.accelerator import speedups
from rummy44._base.messages import Message, Wording
from rummy44._cli._parser import Answered, Parser
from rummy44._cli._shared_arguments import add_language
from rummy44._cli._subcommands import SUBCOMMANDS
from rummy44._cli._terminal import Terminal


def languages_named(argv: Sequence[str] | None) -> list[str]:
    """Every --lang, which must be known before anything can be said about the rest."""
    parser = ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--lang", action="append", nargs="?", default=[])
    return [name for name in parser.parse_known_args(argv)[0].lang if name is not None]


def read_arguments(
    argv: Sequence[str] | None, wording: Wording, terminal: Terminal
) -> Namespace | None:
    """None if there is nothing left to do, as after --help."""
    say = wording.say
    parser = Parser(
        wording,
        terminal,
        prog="rummy44",
        description=say(Message("usage.about", "Play, watch, replay and simulate card games.")),
        epilog=say(Message("usage.begin", "To begin, try 'rummy44 play rummy44 --watch'.")),
    )
    parser.answer(
        "--version",
        by=partial(_show_version, terminal),
        purpose=Message("usage.version", "show the version and exit"),
    )
    add_language(parser)
    commands = parser.add_subparsers(
        title=parser.title(Message("usage.commands", "commands:")),
        dest="command",
        metavar=say(Message("usage.value.command", "COMMAND")),
    )
    for name, (purpose, add_own, _) in SUBCOMMANDS.items():
        command = commands.add_parser(
            name,
            wording=wording,
            terminal=terminal,
            help=parser.as_help(purpose),
            description=say(purpose),
        )
        add_language(command)
        add_own(command)
    try:
        arguments = parser.parse_args(argv)
    except Answered:
        return None
    if arguments.command is None:
        parser.show_help()
        return None
    if problem := SUBCOMMANDS[arguments.command].objection(arguments):
        commands.choices[arguments.command].refuse(problem)
    arguments.lang = languages_named(argv)
    return arguments


def _show_version(terminal: Terminal) -> None:
    from importlib.metadata import version  # Slow to import.

    way = "pure Python" if speedups is None else "accelerated"
    terminal.write(f"rummy44 {version('rummy44')} ({way})")
