"""`rummy44 play --web`: the same match, at the table in the browser."""

import signal
import webbrowser
from argparse import Namespace
from collections.abc import Callable, Mapping
from contextlib import suppress
from threading import Thread

from rummy44._base.messages import Message
from rummy44._cli._saving import SaveFile
from rummy44._cli._signals import STOPS, handling
from rummy44._cli._terminal import BOLD, Terminal
from rummy44._cli._voice import Voice
from rummy44._records import Record, tag_named
from rummy44.bots import LEVELS, Bot
from rummy44.games import GAMES
from rummy44.web._server import Server, open_table


def play_in_browser(
    record: Record,
    bots: Mapping[int, Bot],
    file: SaveFile,
    leave: Callable[[Record, SaveFile], None],
    arguments: Namespace,
    terminal: Terminal,
    voice: Voice,
) -> None:
    latest = record

    def warn(message: Message) -> None:
        terminal.wrap(voice.sentence(message), BOLD, hang=0)

    def keep(newer: Record) -> None:
        nonlocal latest, file
        if (newer.rules, newer.seed) != (latest.rules, latest.seed):
            file = SaveFile()  # The page has begun another match, which must not replace this.
        latest = newer
        file.keep_up(newer, warn)

    tags = {f"seat_{seat}": name for seat, name in enumerate(voice.names) if name}
    tags |= {"bots": arguments.bots} if arguments.bots in LEVELS else {}
    is_a_level = arguments.bots in (*LEVELS, "heuristic")
    is_as_saved = arguments.seat is None and not arguments.watch and is_a_level
    given = None if is_as_saved and tag_named(record.tags, "people") else bots
    others = [game for game in GAMES if game.name != record.rules.name]
    with (
        handling(signal.default_int_handler, *STOPS),
        suppress(KeyboardInterrupt),
        Server(arguments.port or 0, language=voice.language) as server,
    ):
        address = open_table(server, others, record.with_tags(**tags), bots=given, keep=keep)
        note = Message("cli.web", "the table is at this address; press Ctrl-C here to close it")
        terminal.write(voice.sentence(note))
        terminal.write_all(f"{address}\n")
        # Some browsers do not return until they are closed.
        Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server.run()
    has_played = latest is not record and not latest.state.is_over and not arguments.watch
    if file.path is not None or has_played:
        # What the command to resume it need not say, since the record does.
        arguments.names = None
        arguments.game = arguments.game if type(latest.rules) is type(record.rules) else None
        arguments.bots = "heuristic" if is_a_level or latest.seed != record.seed else arguments.bots
        with handling(signal.SIG_IGN, *STOPS):
            leave(latest, file)
