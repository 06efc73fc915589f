"""`rummy44 follow`: a companion for a table with real cards."""

import re
import signal
from argparse import Namespace
from pathlib import Path

from rummy44._cli import _loading as loading
from rummy44._cli._about import introduce
from rummy44._cli._companion import Companion
from rummy44._cli._saving import SaveFile, resuming, saved_or_printed, say_where
from rummy44._cli._signals import STOPS, handling
from rummy44._cli._terminal import Terminal
from rummy44._cli._voice import Voice, language_from
from rummy44._records._values import read_number
from rummy44._transcripts import Transcript


def run(arguments: Namespace, terminal: Terminal) -> None:
    file = SaveFile()
    seen = _opened(arguments, file)
    if names := loading.names_from(arguments.names, seen.rules):
        seen = seen.with_tags(**{f"seat_{seat}": name for seat, name in enumerate(names)})
    voice = Voice(language_from(arguments.lang), loading.names_in(seen), seen.rules)
    if arguments.save is not None:
        file.save_as(seen, Path(arguments.save))
    else:
        seen.to_text()  # A game that cannot be saved should say so before it is played.
    companion = Companion(seen, file, terminal, voice)
    with handling(signal.default_int_handler, *STOPS):
        try:
            introduce(seen.rules, terminal, voice)
            companion.run()
        finally:
            with handling(signal.SIG_IGN, *STOPS):
                if file.path is not None or companion.has_news:
                    path = saved_or_printed(companion.seen, file, voice)
                    command = None if companion.seen.view.is_over else resuming(path, arguments)
                    say_where(path, command, arguments, terminal, voice)


def _opened(arguments: Namespace, file: SaveFile) -> Transcript:
    if arguments.resume is not None:
        seen = loading.resumed(Transcript.load, arguments)
        # One that somebody typed is their own work, and is left as it is.
        if Path(arguments.resume).read_bytes() in (
            seen.to_text().encode(),
            seen.to_json().encode(),
        ):
            file.adopt(Path(arguments.resume))
        return seen
    rules = loading.rules_from(arguments)
    seat = loading.seat_from(0 if arguments.seat is None else arguments.seat, rules)
    scores = arguments.scores and [*map(read_number, re.findall(r"[^\s,]+", arguments.scores))]
    return Transcript(rules, seat, scores=scores, dealer=arguments.dealer)
