"""A person at the table: the prompt, and what may be typed there."""

from rummy44._base.errors import IllegalActionError
from rummy44._base.messages import Message
from rummy44._cli._about import show_rules
from rummy44._cli._match import NarratedMatch
from rummy44._cli._menu import TOO_LONG, Menu
from rummy44._cli._prompt import COMMANDS, LONGEST_LINE, UNDONE, YOUR_MOVE, Prompt
from rummy44._cli._saving import SaveFile
from rummy44._cli._table import show_table
from rummy44._cli._terminal import BOLD, Terminal
from rummy44._cli._voice import Voice
from rummy44._records import Record

_HOW_TO_MOVE = Message(
    "cli.help.moving",
    "To move, type its number, or the move itself. The cards alone will do, or the start of the "
    "word, when only one move fits. If you have only one move, press Enter.",
)


class Session(Prompt):
    def __init__(
        self, match: NarratedMatch, seat: int, file: SaveFile, terminal: Terminal, voice: Voice
    ) -> None:
        self._match = match
        self._seat = seat
        super().__init__(file, terminal, voice)

    @property
    def _kept(self) -> Record:
        return self._match.record

    @property
    def has_match_to_keep(self) -> bool:
        """Someone who types `quit` before moving was only looking."""
        was_looking = self._has_quit and not self._has_played
        return not (was_looking or self._match.record.state.is_over)

    def run(self) -> None:
        """Play until the match ends or the person leaves."""
        while not self._has_left:
            self._match.let_bots_play()
            if self._match.record.state.is_over:
                return
            self._take_turn()

    def _take_turn(self) -> None:
        view, before = self._match.view(self._seat), self._match.record
        menu = Menu(view, self._voice)
        show_table(view, self._terminal, self._voice)
        menu.show(self._terminal)
        prompt = self._voice.say(YOUR_MOVE)
        while self._match.record is before and not self._has_left:
            try:
                line = self._terminal.read(f"{prompt}> ").strip()
            except EOFError:
                self._has_left = True
                return
            try:
                if len(line) > LONGEST_LINE:
                    self._say(TOO_LONG, BOLD)
                elif not self._obey(line, menu):
                    action = menu.read(line)
                    if refusal := view.rules.why_not(before.state, action):
                        raise refusal
                    self._terminal.gap()
                    self._has_played, self._was_warned = True, False
                    self._match.play(action)
            except IllegalActionError as error:
                self._say(self._voice.with_own_verbs(error.reason, view.rules), BOLD)

    def _obey(self, line: str, menu: Menu) -> bool:
        """Carry out the line if it is a command."""
        command, rest = self._command_in(line, COMMANDS)
        match command:
            case "hint":
                self._suggest(self._match.view(self._seat))
            case "undo":
                self._undo()
            case "table":
                show_table(self._match.view(self._seat), self._terminal, self._voice)
                menu.show(self._terminal)
            case "moves":
                menu.show(self._terminal, in_full=True)
            case "rules":
                show_rules(self._match.record.rules, self._terminal, self._voice, short=True)
            case "save":
                self._save(rest)
            case "quit":
                self._quit()
            case "help":
                self._help(_HOW_TO_MOVE, menu.spelling, COMMANDS)
            case _:
                return False
        return True

    def _undo(self) -> None:
        move = self._voice.move(self._match.take_back(self._seat))
        self._say(UNDONE.with_details(move=move))
