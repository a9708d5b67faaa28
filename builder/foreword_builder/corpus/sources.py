"""The named sources of text that a corpus is made of."""

import logging
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from locale import locale_alias
from pathlib import Path, PurePath
from typing import NamedTuple

from foreword.readers.documents import open_document
from foreword.readers.errors import InputError, NoTextError
from foreword.readers.files import DECOMPRESSORS, File
from foreword.readers.hints import Hints
from foreword.readers.passages import Passage
from foreword_builder.corpus.inputs import find_input

# A folder or archive with more files than this is one source, not a source a file.
MAX_SOURCES_PER_INPUT = 16
_LISTED_AUTHORS = 8
_SMALLEST_BLOCK = 2**16
_LOCALE = re.compile(r"(?<![A-Za-z])[a-z]{2,3}_[A-Z]{2}(?![A-Za-z])")

log = logging.getLogger(__name__)


class Source(NamedTuple):
    """A body of text with its own statistics and weight. It can be read any number of times."""

    name: str
    blocks: Callable[[], Iterator[str]]  # whole lines, each ending with a line feed
    locale: str | None = None
    kinds: Collection[str] = ()  # the formats and encodings of its files, once they have been read

    def lines(self) -> Iterator[str]:
        """The lines that hold anything, with composed accents and no white space around them."""
        for block in self.blocks():
            for line in filter(None, map(str.strip, block.split("\n"))):
                yield unicodedata.normalize("NFC", line)


def find_sources(
    inputs: Iterable[str | Path],
    locale: str | None = None,
    encoding: str | None = None,
    column: str | None = None,
    me: Sequence[str] | None = (),
) -> list[Source]:
    """The sources in `inputs`, where "-" is standard input. `locale` chooses inside folders and archives.

    Of a chat or a mailbox, only the messages by one of the names in `me` are read; all of them if it is None.
    """
    sources: dict[str, Source] = {}
    for given in dict.fromkeys(map(str, inputs)):
        files, is_collection = find_input(given)
        files = _in_locale(given, files, locale) if is_collection else files
        groups = [(file.path, [file]) for file in files]
        if len(files) > MAX_SOURCES_PER_INPUT:
            groups = [(Path(given).resolve(), files)]
        for path, group in groups:
            reader = _Reader(group, is_collection, Hints(encoding, column, me))
            name, number = _name(path), 1
            while name in sources:
                number += 1
                name = f"{_name(path)} ({number})"
            sources[name] = Source(name, reader.blocks, locale_in(group[0].path), reader.kinds)
    return list(sources.values())


def text_source(name: str, lines: Iterable[str]) -> Source:
    """A source held in memory."""
    text = "".join(f"{line}\n" for line in lines).replace("\0", " ")
    return Source(name, lambda: iter([text]))


def _in_locale(given: str, files: list[File], locale: str | None) -> list[File]:
    locales = sorted(set(filter(None, (locale_in(file.path) for file in files))))
    if locale and locales:
        if locale not in locales:
            raise InputError(f"{given} holds nothing for {locale}, only for {', '.join(locales)}")
        return [file for file in files if locale_in(file.path) == locale]
    if len(locales) > 1:
        raise InputError(f"{given} holds several locales ({', '.join(locales)}); choose with --locale")
    return files


def whose_messages(label: str, authors: Counter[str], me: Sequence[str]) -> str:
    """What to say when none of the messages is known to be the user's."""
    names = ", ".join(f"{name} ({count:,})" for name, count in authors.most_common(_LISTED_AUTHORS))
    if me:
        return f"{label} has no message by {' or '.join(me)}, only by {names}"
    return f"{label} has messages by {names}; say who you are with --me NAME, or take all with --everyone"


class _Reader:
    def __init__(self, files: list[File], is_collection: bool, hints: Hints) -> None:
        self._files, self._is_collection, self._hints = files, is_collection, hints
        self.kinds: dict[str, None] = {}
        self._warnings: set[str] = set()

    def blocks(self) -> Iterator[str]:
        pieces, size = [], 0
        for text in self._mine():
            pieces.append(text)
            if (size := size + len(text)) >= _SMALLEST_BLOCK:
                yield "".join(pieces)
                pieces, size = [], 0
        if size:
            yield "".join(pieces)

    def _mine(self) -> Iterator[str]:
        me, others, has_mine = self._hints.me, Counter[str](), False
        for passage in self._passages():
            if passage.may_be_by(me):
                has_mine = has_mine or bool(passage.author)
                yield passage.text
            else:
                others[passage.author] += 1
        if others and not has_mine:
            label = self._files[0].label if len(self._files) == 1 else "the input"
            if not me:
                raise InputError(whose_messages(label, others, ()))
            self._warn(whose_messages(label, others, me))

    def _passages(self) -> Iterator[Passage]:
        for file in self._files:
            try:
                kind, passages = open_document(file, self._hints)
                yield from passages
                self.kinds[kind] = None
            except NoTextError as error:
                if not self._is_collection:
                    raise
                self._warn(f"left out: {error}")

    def _warn(self, message: str) -> None:
        if message not in self._warnings:
            self._warnings.add(message)
            log.warning("%s", message)


def locale_in(path: PurePath) -> str | None:
    found = [code for code in _LOCALE.findall(str(path)) if code.lower() in locale_alias]
    return found[-1] if found else None


def _name(path: PurePath) -> str:
    name = os.fsencode(path.name).decode(errors="replace")
    for suffix in (*DECOMPRESSORS, ".tar", ".zip", ".txt"):
        if name.lower().endswith(suffix):
            name = name[: -len(suffix)]
    return name or "text"
