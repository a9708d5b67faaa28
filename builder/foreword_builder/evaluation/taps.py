"""Autocorrect under simulated thumb taps, after Fowler et al. (2015)."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from random import Random
from typing import NamedTuple

from foreword import Predictor
from foreword.context import WINDOW
from foreword.errors import ForewordError
from foreword.layouts import Layout, Point
from foreword_builder.evaluation.words import find_words

# The measure's own copy: it must not move when the decoder is tuned.
_SPREAD_X, _SPREAD_Y = 0.32, 0.20


class Outcome(NamedTuple):
    meant: str
    typed: str
    committed: str

    @property
    def is_wrong(self) -> bool:
        return self.committed.lower().replace("'", "") != self.meant


def measure_taps(predictor: Predictor, lines: Iterable[str], seed: int = 0) -> dict[str, float]:
    """Word errors with scattered taps, and words changed with taps dead centre, as percentages."""
    layout = predictor.layout
    scattered = partial(scattered_tap, layout, Random(seed))
    words = mistyped = wrong = changed = 0
    for line in lines:
        for outcome in type_line(predictor, line, scattered):
            words += 1
            mistyped += outcome.typed != outcome.meant
            wrong += outcome.is_wrong
        changed += sum(each.is_wrong for each in type_line(predictor, line, layout.centres.__getitem__))
    if not words:
        raise ForewordError(f"the text has no word that the {layout.data['name']} keys can tap")
    return {
        "words": words,
        "uncorrected_errors": 100 * mistyped / words,
        "word_errors": 100 * wrong / words,
        "clean_words_changed": 100 * changed / words,
    }


def scattered_tap(layout: Layout, random: Random, letter: str) -> Point:
    """A Gaussian tap around a key's centre, drawn again until it hits a letter."""
    x, y = layout.centres[letter]
    while True:
        tap = (random.gauss(x, _SPREAD_X), random.gauss(y, _SPREAD_Y))
        if layout.key_at(tap):
            return tap


def type_line(predictor: Predictor, line: str, tap: Callable[[str], Point]) -> Iterator[Outcome]:
    """Tap out, in lower case, each word whose letters all have keys. The rest of the line is copied.

    The context is what the keyboard has produced, mistakes and all.
    """
    layout = predictor.layout
    produced, copied = "", 0
    for match in find_words(line):
        meant = match[0].lower()
        if not layout.centres.keys() >= set(meant):
            continue
        produced = produced[-WINDOW:] + line[copied : match.start()]
        taps = list(map(tap, meant))
        typed = "".join(layout.key_at(point) or "" for point in taps)
        committed = predictor.correct(produced, typed, taps)
        produced, copied = produced + committed, match.end()
        yield Outcome(meant, typed, committed)
