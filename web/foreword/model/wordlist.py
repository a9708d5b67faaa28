"""Words beyond the 65,508 that have ids: a sorted list with a byte for each, which stays packed in memory.

The list is cut into runs. In a run each word after the first is a control character, which says how many
letters to drop from the word before, and then the letters to add (front coding).
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, chain, compress, islice
from math import exp
from os.path import commonprefix
from typing import NamedTuple

from foreword.tokenizer import fold

LONGEST_LISTED = 30
RUN = 64
# A word's byte holds its level, then its case in two bits, then whether a dictionary has it.
LEVEL_STEP, LEVELS = 1.0, 32
_CASES = (str.lower, str.title, str.upper)
_LEVEL_OF_BYTE = bytes(value >> 3 for value in range(256))
_DROP = re.compile("([\x01-\x1f])")
_CACHED_RUNS = 256


class Listed(NamedTuple):
    form: str  # in its usual case
    log_prob: float
    in_dictionary: bool = False


class PackedWords(NamedTuple):
    runs: str = ""  # with NUL between them
    entries: bytes = b""
    forms: Sequence[str] = ()  # of the words whose case is none of the usual three


def pack(words: Mapping[str, Listed]) -> PackedWords:
    """`words` are by their folded keys, none longer than LONGEST_LISTED."""
    runs, entries, forms, previous = [], bytearray(), [], ""
    for position, key in enumerate(sorted(words)):
        form, log_prob, in_dictionary = words[key]
        shared = len(commonprefix([previous, key]))  # noqa: RUF071 (these are no paths)
        runs.append(chr(1 + len(previous) - shared) + key[shared:] if position % RUN else f"\0{key}")
        case = next((number for number, cased in enumerate(_CASES) if cased(key) == form), len(_CASES))
        if case == len(_CASES):
            forms.append(form)
        level = min(max(round(-log_prob / LEVEL_STEP), 0), LEVELS - 1)
        entries.append(level << 3 | case << 1 | in_dictionary)
        previous = key
    return PackedWords("".join(runs)[1:], bytes(entries), forms)


class WordList:
    """Words here are folded keys."""

    def __init__(self, packed: PackedWords) -> None:
        self._runs = packed.runs.split("\0") if packed.runs else []
        self._entries = packed.entries
        self._levels = packed.entries.translate(_LEVEL_OF_BYTE)
        self._forms = dict(zip(fold("\n".join(packed.forms)).split("\n"), packed.forms, strict=False))
        self._run = lru_cache(_CACHED_RUNS)(self._unpack)
        self.get = lru_cache(1024)(self._find)
        self.span = lru_cache(1024)(self._span)
        self._present = [level for level in range(LEVELS) if level in self._levels]
        self.ceiling = -LEVEL_STEP * min(self._present, default=LEVELS)  # no word is likelier

    def __len__(self) -> int:
        return len(self._entries)

    def __iter__(self) -> Iterator[str]:
        return (word for run in range(len(self._runs)) for word in self._unpack(run))

    def mass(self) -> float:
        """The sum of all the words' probabilities."""
        return sum(self._levels.count(level) * exp(-LEVEL_STEP * level) for level in self._present)

    def likeliest(self, prefix: str, limit: int | None = None) -> list[str]:
        """The words that start with `prefix`, likeliest first."""
        return [self._word(position) for position in islice(self._by_level(self.span(prefix)), limit)]

    def sample(self, prefix: str, size: int) -> list[str]:
        """About so many of the words with this prefix, evenly spaced."""
        span = self.span(prefix)
        return list(map(self._word, span[:: max(len(span) // size, 1)]))

    def starting_with(self, prefix: str, most: int) -> Iterator[tuple[str, int]]:
        """The words with this prefix that are among about the `most` likeliest of all, with their levels."""
        span = self.span(prefix)
        counts = accumulate(map(self._levels.count, self._present))
        rarest = next(
            (level for level, count in zip(self._present, counts, strict=True) if count >= most), LEVELS
        )
        words = chain.from_iterable(map(self._unpack, range(span.start // RUN, -(-span.stop // RUN))))
        levels = self._levels[span.start : span.stop]
        entries = zip(islice(words, span.start % RUN, None), levels, strict=False)
        return compress(entries, [level <= rarest for level in levels])

    def _by_level(self, span: range) -> Iterator[int]:
        for level in self._present if span else ():
            position = span.start - 1
            while (position := self._levels.find(level, position + 1, span.stop)) >= 0:
                yield position

    def _find(self, word: str) -> Listed | None:
        position = self._position(word)
        if position >= len(self) or self._word(position) != word:
            return None
        entry = self._entries[position]
        case = entry >> 1 & 3
        form = _CASES[case](word) if case < len(_CASES) else self._forms.get(word, word)
        return Listed(form, -LEVEL_STEP * (entry >> 3), bool(entry & 1))

    def _span(self, prefix: str) -> range:
        """The positions of the words that start with `prefix`."""
        return range(self._position(prefix), self._position(prefix + "\U0010ffff"))

    def _position(self, word: str) -> int:
        """Where the word stands, or would. A run sorts as its first word does."""
        run = bisect_right(self._runs, word + " ") - 1
        return run * RUN + bisect_left(self._run(run), word) if run >= 0 else 0

    def _word(self, position: int) -> str:
        return self._run(position // RUN)[position % RUN]

    def _unpack(self, run: int) -> list[str]:
        word, *rest = _DROP.split(self._runs[run])
        words = [word]
        for drop, added in zip(rest[::2], rest[1::2], strict=True):
            words.append(word := word[: len(word) + 1 - ord(drop)] + added)
        # A damaged run gives wrong words, but never too few.
        return words + [word] * (min(RUN, len(self) - run * RUN) - len(words))
