"""Reading an ARPA file into arrays."""

import re
from array import array
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from foreword.model.format import LONGEST_CONTEXT
from foreword.readers.errors import InputError
from foreword_builder.arpa import ZERO
from foreword_builder.runs import Array

# More would not fit in a model file.
MOST_NGRAMS = 15_000_000
# In place of what could not be decoded. No word with it can be typed, so it may be listed twice.
UNREADABLE = "\ufffd"

_COUNT = re.compile(r"ngram\s+(\d{1,2})\s*=\s*(\d{1,15})")
_SECTION = re.compile(r"\\(\d{1,2})-grams:")
_LINES_BEFORE_DATA = 100


class Ngrams(NamedTuple):
    """Those of one order."""

    tokens: Array  # a row for each n-gram, of places among the single words
    log_probs: Array  # to base 10
    backoffs: Array


class Arpa(NamedTuple):
    words: list[str]
    orders: list[Ngrams]


def read_arpa(label: str, lines: Iterable[str]) -> Arpa:
    parser = _Parser()
    for number, line in enumerate(lines, 1):
        try:
            parser.read(line.strip(" \t"))
        except ValueError as error:
            raise InputError(f"{label}, line {number:,}: {error}") from error
        if parser.has_ended or (number > _LINES_BEFORE_DATA and not parser.has_begun):
            break
    if not parser.has_begun:
        raise InputError(f"{label} is not an ARPA file: it has no \\data\\ line")
    found = [len(log_probs) for _, log_probs, _ in parser.orders]
    if not parser.has_ended or not found or found != parser.declared:
        raise InputError(
            f"{label} is truncated or damaged: it declares {parser.declared} n-grams and has {found}"
        )
    orders = [
        Ngrams(np.asarray(tokens).reshape(-1, order), np.maximum(log_probs, ZERO), np.maximum(backoffs, ZERO))
        for order, (tokens, log_probs, backoffs) in enumerate(parser.orders, 1)
    ]
    return Arpa(list(parser.words), orders)


class _Parser:
    def __init__(self) -> None:
        self.has_begun = self.has_ended = False
        self.declared: list[int] = []
        self.words: dict[str, int] = {}
        self.orders: list[tuple[array[int], array[float], array[float]]] = []

    def read(self, line: str) -> None:
        if not self.has_begun:
            self.has_begun = line.lstrip(UNREADABLE) == "\\data\\"
        elif not line:
            return
        elif line[0] == "\\":
            self._open_section(line)
        elif self.orders:
            fields = line.replace("\t", " ").split(" ")  # a word may hold other white space
            self._add(list(filter(None, fields)) if "" in fields else fields)
        else:
            self._declare(line)

    def _declare(self, line: str) -> None:
        count = _COUNT.fullmatch(line)
        if not count or int(count[1]) != len(self.declared) + 1:
            raise ValueError(f"expected ngram {len(self.declared) + 1}=COUNT")
        self.declared.append(int(count[2]))
        if len(self.declared) > LONGEST_CONTEXT + 1:
            raise ValueError(f"a model's order can be at most {LONGEST_CONTEXT + 1}")
        if sum(self.declared) > MOST_NGRAMS:
            raise ValueError(
                f"a model can have {MOST_NGRAMS:,} n-grams; prune it first, as with lmplz --prune"
            )

    def _open_section(self, line: str) -> None:
        section, order = _SECTION.fullmatch(line), len(self.orders) + 1
        if line.rstrip(UNREADABLE) == "\\end\\":
            self.has_ended = True
        elif section and int(section[1]) == order <= len(self.declared):
            self.orders.append((array("i"), array("f"), array("f")))
        else:
            raise ValueError(f"expected \\{order}-grams: or \\end\\")

    def _add(self, fields: list[str]) -> None:
        order, (tokens, log_probs, backoffs) = len(self.orders), self.orders[-1]
        if len(fields) - order not in (1, 2):
            raise ValueError(f"expected a log probability, {order} word(s), and perhaps a back-off weight")
        if len(log_probs) == self.declared[order - 1]:
            raise ValueError(f"there are more {order}-grams than were declared")
        log_prob, backoff = float(fields[0]), float(fields[-1]) if len(fields) > order + 1 else 0.0
        if not (log_prob <= 1e-4 and backoff < 100):
            raise ValueError("a log probability is above zero, or a number is out of range")
        if order == 1:
            if fields[1] in self.words and UNREADABLE in fields[1]:
                fields[1] += f" {len(self.words)}"
            if fields[1] in self.words:
                raise ValueError(f"{fields[1]!r} is listed twice")
            self.words[fields[1]] = len(self.words)
        try:
            tokens.extend(map(self.words.__getitem__, fields[1 : order + 1]))
        except KeyError as error:
            raise ValueError(f"{error} is not among the 1-grams") from None
        log_probs.append(log_prob)
        backoffs.append(backoff)
