"""Turning bytes, however they were saved, into blocks of whole lines."""

import codecs
import io
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

import chardet

from foreword.readers.errors import InputError, NoTextError
from foreword.readers.files import File

# A longer line is broken up, at a sentence's end where there is one, so that memory stays bounded.
MAX_LINE = 2**20
# NUL, Ctrl-Z, and the byte order marks that joining files leaves in mid-text.
_PADDING = "\0\x1a\ufeff"
# Fewer bytes than this beyond ASCII cannot tell one code page from another, so the commonest is taken.
_FEWEST_ACCENTS = 4
_ASCII = bytes(range(128))


class Decoded(NamedTuple):
    encoding: str
    pieces: Iterator[str]  # as they were read: a line may go on in the next


def read_text(file: File, encoding: str | None = None) -> str:
    """The whole of a file, whatever its format."""
    return "".join(decode(file.label, file.blocks(), encoding).pieces)


def decode(label: str, blocks: Iterator[bytes], chosen: str | None = None, padding: str = " ") -> Decoded:
    """`padding` replaces each NUL, Ctrl-Z and stray byte order mark."""
    head = next(blocks, b"")
    encoding = chosen or detect(label, head)
    # A guess must fit the whole file. The user's choice stands, and costs only the words it cannot read.
    pieces = _decoded(label, chain([head], blocks), encoding, "replace" if chosen else "strict")
    return Decoded(encoding, _not_blank(label, (_unpadded(piece, padding) for piece in pieces)))


def detect(label: str, head: bytes) -> str:
    # Ctrl-Z and a tail of NULs would pass for signs of a binary file. A last character may own three NULs.
    sample = head[: len(head.rstrip(b"\0")) + 3].replace(b"\x1a", b" ")
    # The code pages of old Macs and of DOS would win on short texts that are Windows-1252.
    guess = chardet.detect(
        sample,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=len(sample) + 1,
        prefer_superset=True,
        compat_names=False,
    )
    found = guess["encoding"]
    if found is None:
        raise NoTextError(f"{label} is binary ({guess['mime_type']}), not text; save it as .txt or .docx")
    if found.startswith("utf"):
        return found
    if _is_mostly_utf8(sample):
        return "utf-8"
    accents = len(sample.translate(None, _ASCII))
    return "cp1252" if accents < min(_FEWEST_ACCENTS, len(sample) / 2) else found


def _is_mostly_utf8(sample: bytes) -> bool:
    """True of ASCII, since what follows may go beyond it, and of UTF-8 with some stray bytes."""
    text = sample.decode(errors="replace")
    return 2 * text.count("\ufffd") <= len(text) - len(text.encode("ascii", "ignore"))


def _decoded(label: str, blocks: Iterable[bytes], encoding: str, errors: str) -> Iterator[str]:
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(errors), translate=True)
    line = 1
    try:
        for block in chain(blocks, [b""]):
            text = decoder.decode(block, final=not block)
            line += text.count("\n")
            yield text
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            line += (
                len((error.object[: error.start].decode(error.encoding, "replace") + ".").splitlines()) - 1
            )
        cause = f"is not {encoding} throughout" if block else "is truncated in the middle of a character"
        raise InputError(
            f"{label} {cause} (line {line:,}); mend that line, or name an --encoding to read it anyway"
        ) from error


def _unpadded(text: str, replacement: str) -> str:
    for character in _PADDING:
        text = text.replace(character, replacement)
    return text


def _not_blank(label: str, blocks: Iterable[str]) -> Iterator[str]:
    blank = True
    for block in blocks:
        blank = blank and not block.strip()
        yield block
    if blank:
        raise NoTextError(f"{label} is empty")


def whole_lines(pieces: Iterable[str]) -> Iterator[str]:
    """Blocks that each end with a line feed.

    Where a long line is broken depends on its text alone, not on how it was read.
    """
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
