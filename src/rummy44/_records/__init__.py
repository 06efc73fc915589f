"""The one stored form of a match. Both formats read into a draft, and write from one."""

from rummy44._records._errors import RecordError
from rummy44._records._own_games import checked_games
from rummy44._records._record import Record, steps
from rummy44._records._values import as_key, read_option, write_option

__all__ = [
    "Record",
    "RecordError",
    "as_key",
    "checked_games",
    "read_option",
    "steps",
    "write_option",
]
