"""`rummy44 play`: a person against bots, or bots alone."""

import signal
from argparse import Namespace
from pathlib import Path

from rummy44._base.messages import Message
from rummy44._cli import _loading as loading
from rummy44._cli._about import introduce
from rummy44._cli._match import NarratedMatch
from rummy44._cli._narration import Narrator
from rummy44._cli._saving import SaveFile, resuming, saved_or_printed, say_where
from rummy44._cli._session import Session
from rummy44._cli._signals import STOPS, handling
from rummy44._cli._terminal import BOLD, DIM, Terminal
from rummy44._cli._voice import Voice, language_from
from rummy44._records import Record, steps
from rummy44._records._against_bots import noted_seat, noting_seat
from rummy44.display._viewpoints import typed_viewpoint
from rummy44.events import DealStarted


def run(arguments: Namespace, terminal: Terminal) -> None:
    file = SaveFile()
    record = _opened(arguments, file)
    rules = record.rules
    seat = loading.seat_from(arguments.seat, rules)
    if arguments.watch:
        seat = None
    elif seat is None:
        seat = next(s for s in (noted_seat(record), record.state.to_play, 0) if s is not None)
    others = [other for other in range(rules.players) if other != seat]
    bots = dict(zip(others, loading.bots_from(arguments.bots, len(others) or 1), strict=False))
    names = loading.names_from(arguments.names, rules) or loading.names_in(record)
    voice = Voice(language_from(arguments.lang), names, rules)
    if arguments.save is not None:
        file.save_as(record, Path(arguments.save))
    elif seat is not None:
        record.to_text()  # A game that cannot be saved should say so before it is played.

    def leave(last: Record, saves: SaveFile) -> None:
        _say_goodbye(saved_or_printed(last, saves, voice), last, seat, arguments, terminal, voice)

    if arguments.web:
        from rummy44._cli._web import play_in_browser  # Slow to import.

        play_in_browser(record, bots, file, leave, arguments, terminal, voice)
        return

    side = typed_viewpoint(arguments.seat, rules.players) if seat is None else seat
    narrator = Narrator(terminal, voice, side)

    def warn(message: Message) -> None:
        narrator.flush()
        terminal.wrap(voice.sentence(message), BOLD, hang=0)

    match = NarratedMatch(record, bots, narrator, file, warn)
    session = None if seat is None else Session(match, seat, file, terminal, voice)
    with handling(signal.default_int_handler, *STOPS):
        try:
            introduce(rules, terminal, voice)
            _welcome(record, seat, terminal, voice)
            _catch_up(record, narrator)
            if session:
                session.run()
            else:
                match.let_bots_play()
        finally:
            # Whatever stopped the match, be it Ctrl-C, a closed pipe or a fault in a bot.
            with handling(signal.SIG_IGN, *STOPS):
                if file.path is not None or (session and session.has_match_to_keep):
                    leave(match.record, file)


def _opened(arguments: Namespace, file: SaveFile) -> Record:
    if arguments.resume is not None:
        record = loading.resumed(Record.load, arguments)
        # Any other record is somebody's own work, and is left as it is.
        if noted_seat(record) is not None and not arguments.watch:
            file.adopt(Path(arguments.resume))
        return record
    rules = loading.rules_from(arguments)
    if not arguments.watch:
        return noting_seat(Record(rules, arguments.seed), arguments.seat or 0)
    return Record(rules, loading.seed_for_bots(arguments.seed))


def _welcome(record: Record, seat: int | None, terminal: Terminal, voice: Voice) -> None:
    if seat is None:
        note = Message("cli.watching", "bots are playing, with the seed {seed}", seed=record.seed)
    else:
        note = Message("cli.welcome", "you are {seat:seat}. Type 'help' for help", seat=seat)
    terminal.wrap(voice.sentence(note), DIM, hang=0)


def _catch_up(record: Record, narrator: Narrator) -> None:
    """Tell the deal so far: at the table, the person would have seen it."""
    states = record.states()
    for played, (state, events) in enumerate(steps(record)):
        if state.deal_number == record.state.deal_number:
            starts = [at for at, event in enumerate(events) if isinstance(event, DealStarted)]
            before = states[played - 1] if played else None
            narrator.tell(events[max(starts, default=0) :], before, state)


def _say_goodbye(
    path: Path, record: Record, seat: int | None, given: Namespace, out: Terminal, voice: Voice
) -> None:
    command = resuming(path, given)
    if given.web:
        command.append("--web")  # The record's tags say who sits where.
    elif seat is None:
        command.append("--watch")
    elif seat != noted_seat(record):
        command += "--seat", str(seat)
    if given.bots != "heuristic":
        command += "--bots", given.bots
    if given.names:
        command += "--names", given.names
    say_where(path, None if record.state.is_over else command, given, out, voice)
