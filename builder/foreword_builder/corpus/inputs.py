"""Finding the files in what the user names: files, folders, archives and standard input."""

import logging
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path, PurePath
from typing import IO, NamedTuple

from foreword.readers import decoding
from foreword.readers.attachments import without_attachments
from foreword.readers.errors import InputError
from foreword.readers.files import File, allowance, is_clutter

log = logging.getLogger(__name__)


class Input(NamedTuple):
    files: list[File]
    is_collection: bool  # a folder or an archive, which may hold more than text


def find_input(given: str | Path) -> Input:
    """The files that `given` stands for, where "-" is standard input."""
    if not Path(given).is_dir() and not (file := single_file(given)).is_archive:
        return Input([file], False)
    files = list(_files_in(Path(given), PurePath(), set())) if Path(given).is_dir() else file.members()
    if not files:
        raise InputError(f"{given} holds no files")
    return Input(without_attachments(files), True)


def single_file(given: str | Path) -> File:
    path = Path(given)
    if given == "-":
        return _spooled("standard input", PurePath("standard input"), sys.stdin.buffer)
    if path.is_file():
        return File.on_disk(path, str(given))
    with path.open("rb") as stream:
        return _spooled(str(given), PurePath(path.name), stream)


def read_text(given: str | Path, encoding: str | None = None) -> str:
    """The whole of one file as it stands, for data that is not prose."""
    return decoding.read_text(single_file(given), encoding)


def _files_in(folder: Path, inner: PurePath, visited: set[Path]) -> Iterator[File]:
    """Links are followed, and no folder is read twice."""
    if folder.resolve() in visited:
        return
    visited.add(folder.resolve())
    for path in sorted(folder.iterdir()):
        if is_clutter(PurePath(path.name)):
            continue
        if path.is_dir():
            yield from _files_in(path, inner / path.name, visited)
        elif path.is_file():
            file = File.on_disk(path, inner=inner / path.name)
            yield from without_attachments(file.members()) if file.is_archive else [file]
        else:
            log.warning("%s is a broken link or not a file, so it is left out", path)


def _spooled(label: str, path: PurePath, stream: IO[bytes]) -> File:
    """A pipe can be read only once, so keep a copy."""
    copy = tempfile.TemporaryFile()  # noqa: SIM115 - it lives as long as the file
    shutil.copyfileobj(stream, copy)

    def rewind() -> AbstractContextManager[IO[bytes]]:
        copy.seek(0)
        return nullcontext(copy)

    return File(label, path, rewind, allowance(copy.tell()))
