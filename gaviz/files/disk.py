"""Bytes in and out: a bounded read, text in any encoding, and a write that is all or nothing."""

import os
import secrets
from pathlib import Path

from gaviz.core.settings import GavizError

File = str | os.PathLike[str]


def check_size(size: int, name: str, limit: int) -> None:
    if size > limit:
        raise GavizError(f"{name} is larger than the limit of {limit / 1e6:g} MB.")


def read(path: File, limit: int) -> bytes:
    try:
        file = Path(path).expanduser()
        check_size(file.stat().st_size, file.name, limit)
        with file.open("rb") as stream:
            content = stream.read(limit + 1)  # a pipe does not tell its size beforehand
    except (OSError, UnicodeError) as error:
        raise GavizError(f"Cannot read {path}: {getattr(error, 'strerror', error)}.") from None
    check_size(len(content), file.name, limit)
    return content


def write(path: File, content: bytes) -> None:
    """If anything goes wrong, the file that was there stays as it was."""
    file = Path(path).expanduser().resolve()
    draft = file.parent / f".gaviz-{secrets.token_hex(4)}.part"
    if file.exists() and not file.is_file():
        raise GavizError(f"Cannot write {path}: it is not an ordinary file.")
    try:
        stream = draft.open("xb")
        try:
            with stream:
                stream.write(content)
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise GavizError(f"Cannot write {path}: {error.strerror}.") from None


def text_of(content: bytes, name: str) -> str:
    """The text, with every kind of line end as one kind."""
    import chardet

    encoding = chardet.detect(content, prefer_superset=True, max_bytes=len(content) + 1)["encoding"]
    if encoding is None:
        raise GavizError(f"{name} is not a text file. Save it as CSV or as .xlsx.")
    text = content.decode(encoding, "replace").removeprefix("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n")
