"""The words that best explain both what was typed and the sentence so far."""

from bisect import insort
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from math import inf
from typing import NamedTuple

from foreword.context import Context, Scored
from foreword.decoding.index import Neighbours, WordIndex
from foreword.decoding.search_depth import MOST_EDITS
from foreword.decoding.segmentation import Segmenter
from foreword.decoding.slips import Typed
from foreword.decoding.word_indexes import Band, WordIndexes
from foreword.errors import ForewordError
from foreword.frequency import OBSCURE
from foreword.layouts import Tap, Taps
from foreword.tokenizer import fold

# By number of edits: the fewest typed letters that allow it in a suggestion, in an unfinished one, and in a
# correction that is made unasked.
_LETTERS_FOR_EDITS = (1, 2, 4, 6)
_LETTERS_FOR_EDITS_UNFINISHED = (1, 3, 6, inf)
_LETTERS_FOR_EDITS_UNASKED = (1, 2, 5, 8)
_LETTERS_FOR_EDITS_ASKED = (1, 1, 3, 6)  # on going back to a word
# By number of edits: about the least that they cost.
_LEAST_COST = (0.0, 4.0, 8.5, 13.0)
# By number of edits: the further cost of a word that is not finished, and so was typed on past its slips.
_UNFINISHED = (0.5, 5.0, 5.0, inf)
# The search stops at words so rare that even this much help from the context would not do.
_CONTEXT_LIFT = 5.0
_LISTED_LIFT = 1.5  # they have no n-grams, and gain only where any rare word would
# How far the network may raise a word above its rough score.
_NETWORK_LIFT = 1.5
# By number of edits: the most words scored from one band. Each further edit makes scoring five times dearer.
_MOST_CANDIDATES = (60, 60, 40, 16)

# Slips that cost more than this leave too little of the word for it to be near.
_NEAR, _NEAR_WHEN_ASKED = 6.0, 9.0
_NEAR_PER_LETTER = 1.8

# A correction must come this close to the best reading to be worth a slot. Someone who cannot spell a word
# is glad of more guesses.
_WORTH_A_SLOT_TAPPED, _WORTH_A_SLOT, _WORTH_A_SLOT_IN_SPELLING = 5.0, 7.5, 12.0
# Without taps, it must beat a word that begins as typed by this much to take its slot.
_TO_DISPLACE = 3.0


class Margins(NamedTuple):
    """Taken off the score of a reading, by what it takes to explain it."""

    slips: float = 0.0
    marks: float = 0.0  # if it only adds an apostrophe or an accent
    rarity: float = 0.0  # beside `slips`, this share of the reading's negative log frequency
    names: float = 0.0  # beside `slips`, if the reading is a name
    taps: float = 0.0  # if taps beside their keys are enough


class Goal:
    """What one search is after, its best readings so far, and the score that another must beat."""

    def __init__(
        self, size: int, floor: float, spread: float, margins: Margins, offering: bool, near: float = _NEAR
    ) -> None:
        self.readings: list[Scored] = []
        self.floor = floor
        self.margins = margins
        self.offering = offering  # words for the strip, unfinished ones too; otherwise a word to commit
        self.near = near
        self._size = size
        self._spread = spread  # how far behind the best a reading may be

    def add(self, word: str, score: float) -> None:
        if score > self.floor:
            insort(self.readings, Scored(word, score), key=lambda reading: -reading.log_prob)
            del self.readings[self._size :]
            last = self.readings[-1].log_prob if len(self.readings) == self._size else -inf
            self.floor = max(self.floor, last, score - self._spread)


class Search:
    """One typed word in one context. A reading's score is its log probability less the cost of its slips."""

    def __init__(self, indexes: WordIndexes, context: Context, typed: Typed) -> None:
        self.context = context
        self.typed = typed
        self.parameters = indexes.parameters
        self._indexes = indexes
        self._lexicon = indexes.lexicon
        self._near = _NEAR_PER_LETTER * len(typed.positions)
        self._neighbours: dict[WordIndex, Neighbours] = {}

    def suggestions(self, exact: list[Scored], edits: range, k: int) -> list[Scored]:
        """The best `k` of the `exact` completions and the words that correct what was typed."""
        prior, cost = self._lexicon.prior, self.parameters.slips.rare_completion
        own = self._lexicon.memory.knows
        exact = [
            Scored(word, score - cost * (prior(word) < OBSCURE and not own(word))) for word, score in exact
        ]
        exact.sort(key=lambda reading: -reading.log_prob)
        spread = _WORTH_A_SLOT if exact else _WORTH_A_SLOT_IN_SPELLING
        spread = _WORTH_A_SLOT_TAPPED if self.typed.tapped else spread
        floor = exact[0].log_prob - spread if exact else -inf
        if len(exact) == k:
            floor = max(floor, exact[-1].log_prob + (0.0 if self.typed.tapped else _TO_DISPLACE))
        goal = Goal(k, floor, spread, Margins(), offering=True)
        goal.readings += exact
        return self._explore(goal, edits, _LETTERS_FOR_EDITS)

    def correction(self, floor: float, margins: Margins) -> Scored | None:
        """The best whole word or pair, other than the typed one, that scores above `floor`.

        It may be a word that must not be offered: then nothing else was meant either.
        """
        return next(iter(self.readings(floor, margins, 1, 0.0)), None)

    def readings(self, floor: float, margins: Margins, k: int, spread: float) -> list[Scored]:
        """The `k` best such readings, as far as `spread` behind the first."""
        goal = Goal(k, floor, spread, margins, offering=False)
        return self._explore(goal, range(MOST_EDITS + 1), _LETTERS_FOR_EDITS_UNASKED)

    def one_slip_away(self, floor: float, k: int) -> list[Scored]:
        goal = Goal(k, floor, inf, Margins(), offering=False)
        return self._explore(goal, range(2), _LETTERS_FOR_EDITS_ASKED)

    def neighbours(self, k: int) -> list[Scored]:
        """The readings for a user who asks, and so is glad of those that take more slips."""
        goal = Goal(k, -inf, _WORTH_A_SLOT_IN_SPELLING, Margins(), offering=False, near=_NEAR_WHEN_ASKED)
        return self._explore(goal, range(MOST_EDITS + 1), _LETTERS_FOR_EDITS_ASKED)

    def _explore(self, goal: Goal, tries: range, letters_needed: Sequence[int]) -> list[Scored]:
        self._add_runs(goal)
        seen = {self.typed.word}
        for edits in tries:
            if len(self.typed.positions) < letters_needed[edits]:
                break
            for band in self._searched(edits, goal):
                for word in self._candidates(band, edits, goal):
                    if word not in seen:
                        seen.add(word)
                        self._score(word, edits, goal)
        if len(tries) > 2 and not self.typed.tapped:
            for word in self._sound_alikes():
                if word not in seen:
                    self._score(word, 2, goal)
        return goal.readings

    def _searched(self, edits: int, goal: Goal) -> Iterator[Band]:
        yield from self._indexes.all()
        best = (
            self._indexes.listed_ceiling * (1 + goal.margins.rarity * bool(edits))
            + _LISTED_LIFT
            - _LEAST_COST[edits]
        )
        if best - (goal.margins.slips if edits else 0.0) > goal.floor:
            yield from self._indexes.listed(self.typed.positions)

    def _sound_alikes(self) -> Iterator[str]:
        """Words one or two respellings away, which may be too many edits for the index: "fotograf"."""
        respelled = self._indexes.slips.respelled
        once = respelled(self.typed.word)
        return filter(self._lexicon.knows, dict.fromkeys(chain(once, *map(respelled, once))))

    def _candidates(self, band: Band, edits: int, goal: Goal) -> Iterator[str]:
        """The words at exactly so many edits, likeliest first, for as long as one could reach the floor."""
        index, prior = band.word_index, self._lexicon.prior
        least = _LEAST_COST[edits] + (
            goal.margins.slips if edits else min(goal.margins.taps, goal.margins.marks)
        )
        weight = 1 + goal.margins.rarity * bool(edits)  # a slip's reading also loses by its rarity
        if min(0.0, weight * band.ceiling + _CONTEXT_LIFT) - least <= goal.floor:
            return
        if index not in self._neighbours:
            self._neighbours[index] = Neighbours(index, self.typed.positions)
        searches = [(self._neighbours[index].whole, least)]
        if goal.offering and len(self.typed.positions) >= _LETTERS_FOR_EDITS_UNFINISHED[edits]:
            searches.append((self._neighbours[index].begun, least + _UNFINISHED[edits]))
        for within, least in searches:
            words = within(edits) ^ within(edits - 1) if edits else within(0)
            for word in islice(index.members(words), _MOST_CANDIDATES[edits]):
                if band.by_frequency and weight * prior(word) + _CONTEXT_LIFT - least < goal.floor:
                    break
                yield word

    def _score(self, word: str, edits: int, goal: Goal) -> None:
        typed, lexicon, letters = self.typed, self._lexicon, self._indexes.slips.letters
        if goal.offering and word.startswith(typed.word):
            return
        rough = self.context.rough_log_prob(word)
        margin = self._margin_of_slip(word, goal.margins) if edits else goal.margins.taps
        if not edits and word.translate(letters) == typed.word.translate(letters):
            margin = goal.margins.marks
        if goal.margins.names and not typed.tapped and self._is_rare_name(word):
            return
        weight = self.parameters.slips.slip_weight if goal.offering and edits else 1.0
        is_opening = goal.offering and edits and self.context.starts_sentence
        share = self.parameters.slips.opening_prior_share if is_opening else 0.0
        if share:
            margin -= share * lexicon.prior(word)
        affordable = ((1 - share) * (rough + _NETWORK_LIFT) - margin - goal.floor) / weight
        if not affordable > _LEAST_COST[edits]:
            return
        unfinished = _UNFINISHED[edits] if goal.offering else inf
        cost = typed.cost(word, edits, min(affordable, goal.near + self._near), unfinished)
        if cost < inf and (lexicon.may_offer(word) if goal.offering else not lexicon.is_hidden(word)):
            goal.add(word, (1 - share) * self.context.log_prob(word) - weight * cost - margin)

    def _is_rare_name(self, word: str) -> bool:
        """Such a name is no likelier than the spelling of it that was typed: Wojciechowska, Kazimir."""
        return self._lexicon.prior(word) < OBSCURE and self._lexicon.form(word).istitle()

    def _margin_of_slip(self, word: str, margins: Margins) -> float:
        if not margins.rarity:
            return margins.slips
        prior = self._lexicon.prior(word)
        is_name = margins.names and self._lexicon.form(word).istitle()
        return margins.slips - margins.rarity * prior + (margins.names if is_name else 0.0)

    def _add_runs(self, goal: Goal) -> None:
        """Words that were run together."""
        segmenter = Segmenter(self._lexicon, self._indexes.slips, self.context, self.typed)
        for words, score in segmenter.readings(goal.floor + goal.margins.slips):
            rarest = min(map(self._lexicon.prior, words.split(" ")))
            goal.add(words, score - goal.margins.slips + goal.margins.rarity * rarest)


def search_for(indexes: WordIndexes, context: Context, written: str, taps: Taps | None) -> Search:
    return Search(indexes, context, Typed(indexes.slips, *folded(written, taps)))


def folded(written: str, taps: Taps | None) -> tuple[str, list[Tap | None]]:
    """The folded word with a tap or None for each letter, or with no taps."""
    points = [None if tap is None else tuple(tap) for tap in (() if taps is None else taps)]
    if points and len(points) != len(written):
        raise ForewordError(f"{written!r} needs {len(written)} taps, one a character, not {len(points)}")
    word = fold(written)
    return word, points if len(points) == len(word) else []  # folding may join an accent to its letter
