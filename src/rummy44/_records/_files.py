"""Bytes to text, and text safely to disk."""

import codecs
import errno
import os
import shutil
from pathlib import Path

from rummy44._errors import Rummy44Error, quoted
from rummy44._records._errors import RecordError
from rummy44._records._limits import MOST_CHARACTERS, at_most

# UTF-32 comes first, because its little-endian mark starts with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_MOST_BYTES = 4 * (MOST_CHARACTERS + 1)


def as_text(given: str | bytes) -> str:
    """The text of a record, without a byte-order mark and with LF line ends."""
    if isinstance(given, bytes | bytearray):
        at_most(MOST_CHARACTERS, "characters", len(given) // 4 - 1)
        given = _decoded(given)
    if not isinstance(given, str):
        raise RecordError(f"expected the text of a record, not {quoted(given)}")
    text = given.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    at_most(MOST_CHARACTERS, "characters", len(text))
    return text


def _decoded(data: bytes | bytearray) -> str:
    encodings = [name for mark, name in _MARKS.items() if data.startswith(mark)][:1]
    if not encodings and 0 in data[:2]:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    for encoding in encodings or ("utf-8", "cp1252"):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError as error:
            line = data[: error.start].decode(encoding, "replace").count("\n") + 1
    expected = encodings[0].upper() if encodings else "UTF-8, UTF-16 or Windows-1252"
    raise RecordError(f"this is not {expected} text; the file may be damaged or cut off", line)


def as_path(path: str | os.PathLike[str]) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in os.fspath(path):
        raise Rummy44Error(f"expected the path of a file, not {quoted(path)}")
    return Path(path)


def read_file(path: Path) -> str:
    with path.open("rb") as file:
        return as_text(file.read(_MOST_BYTES + 4))


def write_file(path: Path, text: str) -> None:
    """Replace the file in one step, so that a crash leaves either the old text or the new."""
    data = text.encode()
    if path.exists() and not path.is_file():
        path.write_bytes(data)  # A pipe or a device must not be replaced by a file.
        return
    target = Path(os.path.realpath(path))  # A link stays a link.
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    scratch = target.with_name(f".rummy44-{os.urandom(8).hex()}.tmp")
    try:
        with scratch.open("xb") as file:
            if target.exists():
                shutil.copymode(target, scratch)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(scratch, target)
    except OSError as error:
        # The caller has never heard of the scratch file.
        raise OSError(error.errno, error.strerror or str(error), str(path)) from error
    finally:
        if scratch.exists():
            scratch.unlink()
