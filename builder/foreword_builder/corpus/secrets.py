"""Running the secret filter over a shard. NumPy finds the few places where it has anything to decide."""

from collections.abc import Iterable
from itertools import repeat
from math import inf, log

import numpy as np

from foreword.frequency import OBSCURE
from foreword.languages import Profile
from foreword.model.format import UNKNOWN_ID
from foreword.privacy import (
    MOST_JOINED,
    REACH_AFTER,
    REACH_BEFORE,
    SecretFilter,
    is_house_number,
    looks_random,
)
from foreword.tokenizer import NUMBER, RESERVED, START, YEAR
from foreword_builder.corpus.vocabulary import fold_all
from foreword_builder.runs import Array, run_starts

# A secret may well be written a few times, and in a small text that would make it look common.
_SIGHTINGS_OF_A_SECRET = 5
_SMALLEST_TEXT = 1_000_000
_PUNCTUATION = [RESERVED.index(mark) for mark in (*".?!,:;…-—()“”", START)]
_NUMBERS = [RESERVED.index(NUMBER), RESERVED.index(YEAR)]


class Readings:
    """The distinct chunks of a shard, each with its tokens: a stretch of `table`, as ids into `forms`."""

    def __init__(self, chunks: list[str], forms: list[str], table: Array, lengths: Array) -> None:
        self.chunks, self.forms, self.table = chunks, forms, table
        self.owners = np.repeat(np.arange(len(chunks)), lengths)
        self._bounds = [0, *np.cumsum(lengths).tolist()]
        self._tokens = np.array(forms, object).take(table)

    def read(self, chunk: int) -> tuple[str, list[str]]:
        return self.chunks[chunk], self._tokens[self._bounds[chunk] : self._bounds[chunk + 1]].tolist()

    def count(self, among_tokens: Array) -> Array:
        """For each chunk, how many of its tokens are marked."""
        return np.bincount(self.owners[among_tokens], minlength=len(self.chunks))

    def holding(self, among_forms: Iterable[bool]) -> Array:
        """For each chunk, whether it has a marked form."""
        return self.count(np.fromiter(among_forms, bool).take(self.table)) > 0


def find_secrets(readings: Readings, stream: Array, cues: Profile) -> Array:
    """The places in the stream whose chunks are secret."""
    keys = fold_all(readings.forms)
    words = readings.count(readings.table > UNKNOWN_ID)
    is_prose = readings.count(~np.isin(readings.table, [*_PUNCTUATION, *_NUMBERS])) == words
    seen = np.bincount(stream, minlength=len(readings.chunks))
    priors = _priors(readings, keys, seen * is_prose)
    secrets = SecretFilter(cues, lambda word: priors.get(word, -inf))

    # Most chunks are a few words and their punctuation, which the filter need not be shown.
    unfamiliar = np.fromiter(map(priors.get, keys, repeat(-inf)), float) < OBSCURE
    unfamiliar[: len(RESERVED)] = False
    is_plain = readings.count(~np.isin(readings.table, _PUNCTUATION)) == words
    is_hyphenated = readings.count(readings.table != RESERVED.index("-")) == words
    is_familiar = readings.count(unfamiliar.take(readings.table)) == 0
    is_plain &= (words == 1) | ((words <= MOST_JOINED) & (is_hyphenated | is_familiar))
    odd = readings.holding(map(looks_random, readings.forms))
    shaped = np.zeros(len(readings.chunks), bool)
    for chunk in np.flatnonzero((words > 0) & (~is_plain | odd)).tolist():
        shaped[chunk] = secrets.has_secret_shape(*readings.read(chunk))
    secret = shaped.take(stream)

    near = _near_cues(readings, keys, stream, cues)
    starts_run = run_starts(near - np.arange(len(near)))
    for place, chunk, is_first in zip(near.tolist(), stream[near].tolist(), starts_run.tolist(), strict=True):
        if is_first:
            secrets.reset()
        if count := secrets.read(*readings.read(chunk)):
            secret[place + 1 - count : place + 1] = True
    places = np.flatnonzero(secret)
    kept: Array = places[words[stream[places]] > 0]
    return kept


def _priors(readings: Readings, keys: list[str], seen: Array) -> dict[str, float]:
    """The shard stands in for a model. `seen` counts only the chunks that hold no symbol."""
    by_form = np.bincount(readings.table, seen.take(readings.owners), len(keys))
    counts = dict.fromkeys(keys, 0.0)
    for key, count in zip(keys, by_form.tolist(), strict=True):
        counts[key] += count
    total = max(int(seen.sum()), _SMALLEST_TEXT)
    return {key: log(count / total) for key, count in counts.items() if count > _SIGHTINGS_OF_A_SECRET}


def _near_cues(readings: Readings, keys: list[str], stream: Array, cues: Profile) -> Array:
    """The places, in order, that a cue could reach. Words such as "way" are cues only near a number."""
    alone = cues.password_cues | cues.login_cues | cues.streets_before
    alone |= {f"{cue}'s" for cue in alone}
    places = np.flatnonzero(readings.holding(map(alone.__contains__, keys)).take(stream))

    numbers = readings.count(np.isin(readings.table, _NUMBERS)) > 0
    for chunk in np.flatnonzero(numbers).tolist():
        numbers[chunk] = is_house_number(readings.chunks[chunk])
    after, endings = cues.streets_after, tuple(cues.street_endings)
    streets = readings.holding([key in after or key.endswith(endings) for key in keys])
    candidates = np.flatnonzero(streets.take(stream))
    around = stream.take(candidates[:, None] + np.arange(-REACH_BEFORE, 2), mode="clip")
    places = np.concatenate([places, candidates[numbers[around].any(axis=1)]])

    reached = places[:, None] + np.arange(-REACH_BEFORE, REACH_AFTER + REACH_BEFORE + 2)
    return np.unique(reached.clip(0, len(stream) - 1))
