"""A match that is saved and narrated as it is played."""

from collections import deque
from collections.abc import Callable, Mapping
from functools import partial

from rummy44._action import Action
from rummy44._base.errors import IllegalActionError, Rummy44Error, quoted
from rummy44._base.messages import Message
from rummy44._cli._narration import Narrator
from rummy44._cli._saving import SaveFile
from rummy44._records import Record
from rummy44._records._against_bots import NO_UNDO, before_last_move, chance_for_bots
from rummy44.bots import Bot
from rummy44.engine._view import View


class NarratedMatch:
    """Holds the record, so that the screen and the bots need see only views and events."""

    def __init__(
        self,
        record: Record,
        bots: Mapping[int, Bot],
        narrator: Narrator,
        file: SaveFile,
        warn: Callable[[Message], None],
    ) -> None:
        self.record = record
        self._bots = bots
        self._narrator = narrator
        self._file = file
        self._warn = warn
        self._untold: deque[Callable[[], None]] = deque()

    def view(self, seat: int | None) -> View:
        return self.record.rules.view(self.record.state, seat)

    def play(self, action: Action) -> None:
        self._make(action)
        self._save_and_tell()

    def let_bots_play(self) -> None:
        try:
            while (seat := self.record.state.to_play) is not None and seat in self._bots:
                self._let_play(seat)
                if self._file.is_due:
                    self._save_and_tell()
        finally:
            self._save_and_tell()
            self._narrator.flush()

    def take_back(self, seat: int) -> Action:
        """Undo the seat's last action and all that came after it."""
        if (earlier := before_last_move(self.record, seat)) is None:
            raise IllegalActionError(NO_UNDO)
        action, self.record = self.record.actions[len(earlier.actions)], earlier
        self._file.keep_up(earlier, self._warn)
        return action

    def _let_play(self, seat: int) -> None:
        action = self._bots[seat].choose(self.view(seat), chance_for_bots(self.record))
        try:
            self._make(action)
        except Rummy44Error as error:
            raise Rummy44Error(
                Message(
                    "cli.bot_chose",
                    "the bot at seat {number} chose {move}: {refusal}",
                    number=seat,
                    move=quoted(str(action) if isinstance(action, Action) else action),
                    refusal=error.reason,
                )
            ) from error

    def _make(self, action: Action) -> None:
        state = self.record.state
        self.record, events = self.record.step(action)
        self._untold.append(partial(self._narrator.tell, events, state, self.record.state))

    def _save_and_tell(self) -> None:
        """In that order, so that whatever has been seen survives a crash."""
        if self._untold:
            self._file.keep_up(self.record, self._warn)
        while self._untold:
            self._untold.popleft()()
