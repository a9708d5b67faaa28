"""Finding the named sources of text in files, folders, archives and standard input."""

import logging
import os
import re
import shutil
import sys
import tempfile
import unicodedata
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from locale import locale_alias
from pathlib import Path, PurePath, PurePosixPath
from typing import IO, NamedTuple

from foreword_builder.corpus.decoding import DECOMPRESSORS, InputError, NoTextError, Opener, read_blocks

DEFAULT_LANGUAGE = "en"
# A folder or archive with more files than this is one source, not a source a file.
MAX_SOURCES_PER_INPUT = 16
_CLUTTER = {"__macosx", "thumbs.db", "desktop.ini", "icon\r"}
_LOCALE = re.compile(r"(?<![A-Za-z])[a-z]{2,3}_[A-Z]{2}(?![A-Za-z])")

log = logging.getLogger(__name__)


class Source(NamedTuple):
    """A body of text with its own statistics and weight. It can be read any number of times."""

    name: str
    blocks: Callable[[], Iterator[str]]  # whole lines, each ending with a line feed
    locale: str | None = None

    def lines(self) -> Iterator[str]:
        """The lines that hold anything, with composed accents and no white space around them."""
        for block in self.blocks():
            for line in filter(None, map(str.strip, block.split("\n"))):
                yield unicodedata.normalize("NFC", line)


class _File(NamedTuple):
    label: str  # for messages
    path: PurePath  # from the input that holds it
    opener: Opener

    @property
    def locale(self) -> str | None:
        found = [code for code in _LOCALE.findall(str(self.path)) if code.lower() in locale_alias]
        return found[-1] if found else None


def find_sources(
    inputs: Iterable[str | Path], locale: str | None = None, encoding: str | None = None
) -> list[Source]:
    """The sources in `inputs`, where "-" is standard input. `locale` chooses inside folders and archives."""
    sources: dict[str, Source] = {}
    for given in dict.fromkeys(map(str, inputs)):
        for source in _sources_in(given, locale, encoding):
            name, number = source.name, 1
            while name in sources:
                number += 1
                name = f"{source.name} ({number})"
            sources[name] = source._replace(name=name)
    return list(sources.values())


def text_source(name: str, lines: Iterable[str]) -> Source:
    """A source held in memory."""
    text = "".join(f"{line}\n" for line in lines).replace("\0", " ")
    return Source(name, lambda: iter([text]))


def infer_language(sources: Sequence[Source]) -> str:
    """The language of the locale in the sources' file names, such as "de" for de_DE.news.txt."""
    languages = sorted({source.locale.partition("_")[0] for source in sources if source.locale})
    if len(languages) > 1:
        raise InputError(
            f"the inputs name several languages ({', '.join(languages)}); choose with --language"
        )
    return languages[0] if languages else DEFAULT_LANGUAGE


def _sources_in(given: str, locale: str | None, encoding: str | None) -> list[Source]:
    if given == "-":
        return [
            Source(
                "standard input", partial(read_blocks, "standard input", _spool(sys.stdin.buffer), encoding)
            )
        ]
    path = Path(given)
    path.stat()
    if not path.is_dir() and path.suffix.lower() != ".zip":
        opener = partial(_open, path) if path.is_file() else _spool(_open(path))
        file = _File(given, PurePath(path.name), opener)
        return [Source(_name(path), partial(read_blocks, given, opener, encoding), file.locale)]
    files = _in_locale(given, list(_files_in(path)), locale)
    if len(files) > MAX_SOURCES_PER_INPUT:
        return [Source(_name(path.resolve()), partial(_read_all, files, encoding), files[0].locale)]
    return [Source(_name(file.path), partial(_read_all, [file], encoding), file.locale) for file in files]


def _files_in(given: Path) -> Iterator[_File]:
    for path in sorted(given.rglob("*")) if given.is_dir() else [given]:
        inner = path.relative_to(given)
        if _is_clutter(inner) or not path.is_file():
            continue
        if path.suffix.lower() == ".zip":
            yield from _members(path)
        else:
            yield _File(str(path), inner, partial(_open, path))


def _members(path: Path) -> Iterator[_File]:
    try:
        archive = zipfile.ZipFile(path)
    except zipfile.BadZipFile as error:
        raise InputError(f"{path} is truncated, or not a zip archive") from error
    for member in sorted(archive.infolist(), key=lambda member: PurePosixPath(member.filename)):
        inner = PurePosixPath(member.filename)
        if not member.is_dir() and not _is_clutter(inner):
            yield _File(f"{path}/{inner}", inner, partial(archive.open, member))


def _is_clutter(path: PurePath) -> bool:
    return any(part.startswith(".") or part.lower() in _CLUTTER for part in path.parts)


def _in_locale(given: str, files: list[_File], locale: str | None) -> list[_File]:
    if not files:
        raise InputError(f"{given} holds no files")
    locales = sorted({file.locale for file in files if file.locale})
    if locale and locales:
        if locale not in locales:
            raise InputError(f"{given} holds nothing for {locale}, only for {', '.join(locales)}")
        return [file for file in files if file.locale == locale]
    if len(locales) > 1:
        raise InputError(f"{given} holds several locales ({', '.join(locales)}); choose with --locale")
    return files


def _read_all(files: Iterable[_File], encoding: str | None) -> Iterator[str]:
    """Folders hold pictures and empty files too, which are no reason to stop."""
    for file in files:
        try:
            yield from read_blocks(file.label, file.opener, encoding)
        except NoTextError as error:
            log.warning("%s, so it is left out", error)


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _spool(stream: IO[bytes]) -> Opener:
    """A pipe can be read only once, so keep a copy."""
    copy = tempfile.TemporaryFile()  # noqa: SIM115 - it lives as long as the source
    shutil.copyfileobj(stream, copy)

    def rewind() -> AbstractContextManager[IO[bytes]]:
        copy.seek(0)
        return nullcontext(copy)

    return rewind


def _name(path: PurePath) -> str:
    name = os.fsencode(path.name).decode(errors="replace")
    for suffix in (*DECOMPRESSORS, ".zip", ".txt"):
        if name.lower().endswith(suffix):
            name = name[: -len(suffix)]
    return name or "text"
