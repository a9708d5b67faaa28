"""A word in its contexts, and the words that keep it company."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from foreword.tokenizer import fold, is_word, split_chunk
from foreword_builder.corpus.sources import Source
from foreword_builder.report.distributions import log_likelihood, mutual_information

_LINES_PER_BATCH = 1000
# Each distinct chunk of text is tokenised once, until there are this many to remember.
_MOST_CHUNKS = 1_000_000
_LEAST_MEETINGS = 2


class Context(NamedTuple):
    """The text around one occurrence, as it was written."""

    source: str
    before: str
    word: str
    after: str


class Associate(NamedTuple):
    word: str
    together: int
    in_all: int
    bits: float
    log_likelihood: float


class Concordance:
    """Gathers, source by source, the occurrences of one word and the words within `span` of them."""

    def __init__(self, word: str, span: int) -> None:
        self._word, self._span = fold(word), span
        self._words_of = lru_cache(_MOST_CHUNKS)(_folded_words)
        self.occurrences = Counter[str]()  # by source
        self._neighbours = Counter[str]()
        self._frequencies = Counter[str]()

    def read(self, source: Source, limit: int, width: int) -> Iterator[Context]:
        """Count through the whole source, and yield its first `limit` occurrences on the way."""
        for line in self._candidate_lines(source):
            chunks = line.split()
            words = list(chain.from_iterable(map(self._words_of, chunks)))
            wanted = limit - self.occurrences[source.name]
            if wanted > 0:
                yield from islice(self._contexts(source.name, chunks, width), wanted)
            place, end = -1, 0
            for _ in range(words.count(self._word)):
                place = words.index(self._word, place + 1)
                self.occurrences[source.name] += 1
                # A word near two occurrences counts once.
                start, end = max(end, place - self._span), place + self._span + 1
                self._neighbours.update(words[start:end])

    def associates(self, limit: int) -> list[Associate]:
        """The words that are near it most surely more often than chance, by Dunning's log-likelihood."""
        frequencies = self._frequencies
        near = {word: times for word, times in sorted(self._neighbours.items()) if word != self._word}
        places, total = sum(near.values()), frequencies.total()
        words = [word for word, times in near.items() if times >= _LEAST_MEETINGS]
        if not words:
            return []
        together, in_all = (np.array([tally[word] for word in words]) for tally in (near, frequencies))
        bits = mutual_information(together, np.array(places), in_all, total)
        strength = log_likelihood(together, np.array(places), in_all, total)
        best = [each for each in np.argsort(-strength, kind="stable") if bits[each] > 0][:limit]
        return [
            Associate(words[n], int(together[n]), int(in_all[n]), float(bits[n]), float(strength[n]))
            for n in best
        ]

    def _candidate_lines(self, source: Source) -> Iterator[str]:
        """The lines that may hold the word. Every word of the source is tallied on the way."""
        lines, chunks = source.lines(), Counter[str]()
        while batch := list(islice(lines, _LINES_PER_BATCH)):
            yield from (line for line in batch if self._word in fold(line))
            chunks.update(" ".join(batch).split())
            if len(chunks) > _MOST_CHUNKS:
                self._tally(chunks)
        self._tally(chunks)

    def _tally(self, chunks: Counter[str]) -> None:
        for chunk, times in chunks.items():
            for word in _folded_words(chunk):
                self._frequencies[word] += times
        chunks.clear()

    def _contexts(self, source: str, chunks: list[str], width: int) -> Iterator[Context]:
        for number, chunk in enumerate(chunks):
            end = 0
            for word in split_chunk(chunk, ()) if self._word in self._words_of(chunk) else ():
                if is_word(word):
                    start = chunk.index(word, end)
                    end = start + len(word)
                    if fold(word) == self._word:
                        before = " ".join([*chunks[max(0, number - width) : number], chunk[:start]])
                        after = " ".join([chunk[end:], *chunks[number + 1 : number + width]])
                        yield Context(source, before[-width:], word, after[:width])


def _folded_words(chunk: str) -> tuple[str, ...]:
    return tuple(map(fold, filter(is_word, split_chunk(chunk, ()))))
