"""The commands that a person has at any table, be it against bots or with real cards."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from rummy44._base.errors import IllegalActionError
from rummy44._base.messages import Message
from rummy44._cli._saving import UNSAVED, SaveFile, not_saved, saved_in
from rummy44._cli._terminal import BOLD, DIM, Terminal
from rummy44._cli._voice import Voice
from rummy44.engine._view import View
from rummy44.languages._spelling import Spelling, plain_word

if TYPE_CHECKING:
    from rummy44._transcripts import Played

LONGEST_LINE = 10_000
SECONDS_FOR_A_HINT = 2
YOUR_MOVE = Message("cli.prompt", "Your move")
UNDONE = Message("cli.undone", "taken back: {move}")

# Each command's word, and what it does.
COMMANDS = (
    (Message("cli.word.hint", "hint"), Message("cli.help.hint", "suggest a move")),
    (Message("cli.word.undo", "undo"), Message("cli.help.undo", "take back your last move")),
    (Message("cli.word.table", "table"), Message("cli.help.table", "show the table again")),
    (Message("cli.word.moves", "moves"), Message("cli.help.moves", "list every legal move")),
    (Message("cli.word.rules", "rules"), Message("cli.help.rules", "read the rules")),
    (
        Message("cli.word.save", "save"),
        Message("cli.help.save", "save the match; a file's name may follow"),
    ),
    (Message("cli.word.quit", "quit"), Message("cli.help.quit", "save the match and leave")),
    (Message("cli.word.help", "help"), Message("cli.help.help", "show this list")),
)
_HOW_TO_KEEP = Message(
    "cli.how_to_keep",
    "type 'save FILE' to keep it somewhere else, or 'quit' again to have it printed",
)

Commands = Sequence[tuple[Message, Message]]


class Prompt(ABC):
    def __init__(self, file: SaveFile, terminal: Terminal, voice: Voice) -> None:
        self._file = file
        self._terminal = terminal
        self._voice = voice
        self._has_played = self._has_quit = self._has_left = self._was_warned = False

    @property
    @abstractmethod
    def _kept(self) -> Played:
        """What is saved."""

    def _command_in(self, line: str, commands: Commands) -> tuple[str | None, str]:
        """The command in English, if the line is one, and the rest. A game's verbs come first."""
        word, rest, *_ = *line.split(maxsplit=1), "", ""
        known = {plain_word(say(w)): str(w) for w, _ in commands for say in (str, self._voice.say)}
        if any(kind.verb == word.lower() for kind in self._kept.rules.actions):
            return None, rest
        known |= {"exit": "quit"} if rest else {"exit": "quit", "q": "quit"}  # Not `q s`.
        return "help" if word == "?" else known.get(plain_word(word)), rest

    def _help(self, how: Message, spelling: Spelling, commands: Commands) -> None:
        self._say(how)
        if key := spelling.suit_key():
            self._say(Message("cli.help.suits", "for a suit, type {key:or}", key=key))
        self._terminal.rows((self._voice.say(w), self._voice.say(h)) for w, h in commands)

    def _suggest(self, view: View) -> None:
        from rummy44.analysis import hint  # Slow to import.

        found = hint(view, seconds=SECONDS_FOR_A_HINT)
        self._say(Message("cli.hint", "try: {move}", move=self._voice.move(found.action)))
        self._say(found.reason, DIM)

    def _save(self, name: str) -> None:
        record, name = self._kept, name.strip("\"'")
        try:
            if name:
                path = self._file.save_as(record, Path(os.path.expanduser(name)))
            else:
                path = self._file.save(record)
        except IllegalActionError:
            raise
        except UNSAVED as error:
            self._say(not_saved(error))
        else:
            self._say(saved_in(path))

    def _quit(self) -> None:
        """Leave, unless the match cannot be saved and the person has yet to be told so."""
        if self._has_played and not self._was_warned:
            try:
                self._file.save(self._kept)
            except UNSAVED as error:
                self._was_warned = True
                self._say(not_saved(error), BOLD)
                return self._say(_HOW_TO_KEEP)
        self._has_quit = self._has_left = True
        return None

    def _say(self, message: Message, style: str = "") -> None:
        self._terminal.wrap(self._voice.sentence(message), style, hang=0)
