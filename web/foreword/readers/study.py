"""Learning from one person's files: reading them, keeping their own words, and counting each text once."""

import hashlib
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from foreword.learning.lesson import Lesson
from foreword.readers.documents import open_document
from foreword.readers.errors import InputError, NoTextError
from foreword.readers.files import File
from foreword.readers.hints import Hints
from foreword.readers.passages import Passage

# About three million words. Until the user has said who they are, everyone's text counts.
MOST_CHARACTERS = 20_000_000

# A piece takes a few hundredths of a second to learn.
_PIECE = re.compile(r".{1,4000}\S*", re.DOTALL)


class Excerpt(NamedTuple):
    text: str
    before: str = ""  # not learned, but it may show that the text opens with a secret


class Text(NamedTuple):
    """The user's lines in one file."""

    label: str
    lines: str
    learned: int  # how many characters at its start were learned before, from this file or an earlier copy
    fingerprint: str

    @property
    def unlearned(self) -> Excerpt:
        return Excerpt(self.lines[self.learned :], self.lines[: self.learned])


class Study:
    def __init__(self) -> None:
        self.kinds = Counter[str]()  # files, by their format and encoding
        self.authors = Counter[str]()  # messages
        self.left_out: list[str] = []  # why, for each such file
        self._files: list[tuple[str, list[Passage]]] = []
        self._characters = 0

    def read(self, file: File, hints: Hints, may_lack_text: bool = False) -> Iterator[None]:
        """Read a file, pausing after each passage. One in a folder or an archive `may_lack_text`."""
        passages, authors = [], Counter[str]()
        try:
            kind, found = open_document(file, hints)
            for passage in found:
                authors[passage.author] += 1
                if passage.may_be_by(hints.me):
                    passages.append(passage)
                    self._check_size(file, len(passage.text) + 1)
                yield
        except NoTextError as error:
            if not may_lack_text:
                raise
            self.left_out.append(str(error))
            return
        self.kinds[kind] += 1
        del authors[""]
        self.authors.update(authors)
        self._files.append((file.label, passages))

    def texts(self, me: Sequence[str] | None, learned: Mapping[str, int]) -> list[Text]:
        """What any of the names in `me` wrote, or anyone if that is None. `learned` is a memory's `texts`."""
        known, texts = defaultdict[int, set[str]](set), []
        for fingerprint, length in learned.items():
            known[length].add(fingerprint)
        for label, passages in self._files:
            mine = (passage.text for passage in passages if passage.may_be_by(me))
            if lines := _tidied("".join(mine)):
                text = Text(label, lines, *_recognise(lines, known))
                known[len(lines)].add(text.fingerprint)
                texts.append(text)
        return texts

    def _check_size(self, file: File, characters: int) -> None:
        self._characters += characters
        if self._characters > MOST_CHARACTERS:
            raise InputError(
                f"{file.label} brings the text to over {MOST_CHARACTERS // 10**6} million characters, "
                "the most that can be learned at once; give less, such as only the mail that you sent"
            )


def teach(lesson: Lesson, excerpts: Iterable[Excerpt]) -> Iterator[int]:
    """Read the excerpts into the lesson, pausing after each piece with its length."""
    for text, before in excerpts:
        for piece in _PIECE.findall(text):
            lesson.read(piece, before)
            before = piece
            yield len(piece)


def fingerprints(texts: Iterable[Text]) -> dict[str, int]:
    """What a memory keeps of the texts, so as to know them again."""
    return {text.fingerprint: len(text.lines) for text in texts}


def _tidied(text: str) -> str:
    """The same however the file was saved. A quoted line is someone else's."""
    lines = (" ".join(line.split()) for line in unicodedata.normalize("NFC", text).split("\n"))
    return "".join(f"{line}\n" for line in lines if line and line[0] != ">")


def _recognise(text: str, known: Mapping[int, set[str]]) -> tuple[int, str]:
    """The length of the longest known text that opens this one, as with a chat that has gone on."""
    digest, done, longest = hashlib.blake2s(digest_size=8), 0, 0
    for length in sorted({len(text), *(each for each in known if text[each - 1 : each] == "\n")}):
        digest.update(text[done:length].encode())
        done = length
        if digest.hexdigest() in known.get(length, ()):
            longest = length
    return longest, digest.hexdigest()
