"""The one stored form of a match. Both formats read into a draft, and write from one."""

from rummy44._records._errors import RecordError
from rummy44._records._notes import player_names, tag_named
from rummy44._records._own_games import advising, checked_games
from rummy44._records._record import Record, events_at, steps
from rummy44._records._values import as_key, read_option, write_option

__all__ = [
    "Record",
    "RecordError",
    "advising",
    "as_key",
    "checked_games",
    "events_at",
    "player_names",
    "read_option",
    "steps",
    "tag_named",
    "write_option",
]
