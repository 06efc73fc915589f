"""The one stored form of a match. Both formats read into a draft, and write from one."""

from rummy44._records._errors import RecordError
from rummy44._records._record import Record

__all__ = ["Record", "RecordError"]
