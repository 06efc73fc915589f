"""`rummy44 rules`: how to play."""

from argparse import Namespace

from rummy44._cli._about import show_rules
from rummy44._cli._loading import game_class
from rummy44._cli._terminal import Terminal
from rummy44._cli._voice import Voice, language_from


def run(arguments: Namespace, terminal: Terminal) -> None:
    show_rules(game_class(arguments.game), terminal, Voice(language_from(arguments.lang)))
