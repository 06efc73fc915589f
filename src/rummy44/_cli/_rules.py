"""`rummy44 rules`: how to play."""

import inspect
from argparse import Namespace

from rummy44._cli._games import option_rows
from rummy44._cli._loading import game_class
from rummy44._cli._terminal import DIM, Terminal
from rummy44._cli._voice import Voice, language_from
from rummy44._messages import Message
from rummy44._registry import title_of
from rummy44._rule_sheets import rule_sheet
from rummy44.engine._parsing import usage
from rummy44.engine._rules import Rules
from rummy44.games import GAMES


def run(arguments: Namespace, terminal: Terminal) -> None:
    show_rules(game_class(arguments.game), terminal, Voice(language_from(arguments.lang)))


def show_rules(game: type[Rules], terminal: Terminal, voice: Voice) -> None:
    if game in GAMES:
        if voice.language.code != "en":
            note = Message("cli.rules_in_english", "the rule sheets are in English only")
            terminal.write(voice.sentence(note), DIM)
            terminal.gap()
        return terminal.write_all(rule_sheet(game.name))
    # A game of one's own has no sheet, so say what its class does.
    parent = next((kind for kind in game.__mro__ if kind in GAMES), None)
    about = inspect.cleandoc(game.__doc__ or vars(inspect.getmodule(game)).get("__doc__") or "")
    terminal.write_all(f"# {title_of(game.name)}\n\n{about}")
    if parent is not None:
        terminal.gap()
        terminal.write(f"For the rest, see 'rummy44 rules {parent.name}'.")
    terminal.gap()
    terminal.write_all("\n".join(["## Moves", "", *(f"  {usage(kind)}" for kind in game.actions)]))
    terminal.write_all("\n## Options\n\n")
    return terminal.rows(option_rows(game, voice))
