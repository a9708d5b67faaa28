"""Turning one file, however it was saved, into blocks of whole lines."""

import bz2
import codecs
import gzip
import io
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from itertools import chain
from pathlib import PurePath
from typing import IO, Any

import chardet

from foreword.errors import ForewordError

Opener = Callable[[], AbstractContextManager[IO[bytes]]]

BLOCK_BYTES = 4 * 2**20
# A longer line is broken up, at a sentence's end where there is one, so that memory stays bounded.
MAX_LINE = 2**20
DECOMPRESSORS: dict[str, Callable[[IO[bytes]], Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
# NUL, Ctrl-Z, and the byte order marks that joining files leaves in mid-text.
_PADDING = "\0\x1a\ufeff"


class InputError(ForewordError):
    """An input cannot be read as text."""


class NoTextError(InputError):
    """A file is empty or binary."""


def read_blocks(label: str, opener: Opener, encoding: str | None = None) -> Iterator[str]:
    """The text of the file that messages call `label`, in blocks that each end with a line feed."""
    blank = True
    for block in _whole_lines(_decode(label, _read(label, opener), encoding)):
        blank = blank and block.isspace()
        yield block
    if blank:
        raise NoTextError(f"{label} is empty")


def _read(label: str, opener: Opener) -> Iterator[bytes]:
    decompress = DECOMPRESSORS.get(PurePath(label).suffix.lower(), nullcontext)
    try:
        with opener() as file, decompress(file) as stream:
            yield from iter(partial(stream.read, BLOCK_BYTES), b"")
    except EOFError as error:
        raise InputError(f"{label} is truncated: the compressed data ends too soon") from error
    except (OSError, RuntimeError, lzma.LZMAError, zipfile.BadZipFile, zlib.error) as error:
        # `zipfile` raises RuntimeError for a password or a method of compression that it lacks.
        raise InputError(f"{label} cannot be read: {getattr(error, 'strerror', None) or error}") from error


def _decode(label: str, blocks: Iterator[bytes], chosen: str | None) -> Iterator[str]:
    head = next(blocks, b"")
    encoding = chosen or _detect(label, head)
    # A guess must fit the whole file. The user's choice stands, and costs only the words it cannot read.
    decoder = io.IncrementalNewlineDecoder(
        codecs.getincrementaldecoder(encoding)("replace" if chosen else "strict"), translate=True
    )
    try:
        for block in chain([head], blocks, [b""]):
            text = decoder.decode(block, final=not block)
            for character in _PADDING:
                text = text.replace(character, " ")
            yield text
    except UnicodeError as error:
        cause = f"is not {encoding} throughout" if block else "is truncated in the middle of a character"
        raise InputError(f"{label} {cause}; name its encoding with --encoding to read it anyway") from error


def _detect(label: str, head: bytes) -> str:
    # Ctrl-Z and a tail of NULs would pass for signs of a binary file. A last character may own three NULs.
    sample = head[: len(head.rstrip(b"\0")) + 3].replace(b"\x1a", b" ")
    guess = chardet.detect(sample, max_bytes=BLOCK_BYTES, prefer_superset=True, compat_names=False)
    found = guess["encoding"]
    if found is None:
        raise NoTextError(f"{label} is binary ({guess['mime_type']}), not text")
    # What follows the first block may go beyond ASCII.
    return "utf-8" if found == "cp1252" and sample.isascii() else found


def _whole_lines(pieces: Iterable[str]) -> Iterator[str]:
    """Where a long line is broken depends on its text alone, not on how it was read."""
    rest = ""
    for piece in pieces:
        text, start = rest + piece, 0
        while len(text) - start > MAX_LINE:
            window = start, start + MAX_LINE
            ends = (text.rfind(ending, *window) + 1 for ending in ("\n", ". ", " "))
            end = next(filter(None, ends), window[1])
            yield text[start:end].removesuffix("\n") + "\n"
            start = end
        rest = text[start:]
    if rest:
        yield rest.removesuffix("\n") + "\n"
