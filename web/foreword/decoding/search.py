"""The words that best explain both what was typed and the sentence so far."""

from bisect import insort
from collections.abc import Iterator
from itertools import islice
from math import inf

from foreword.context import Context, Scored
from foreword.decoding.doubt import MOST_EDITS
from foreword.decoding.index import Neighbours, WordIndex
from foreword.decoding.shelves import Shelf, Shelves
from foreword.decoding.slips import MISSED_SPACE, UNFINISHED, Typed

# By number of edits: the fewest typed letters that allow it, in a whole word and in the start of one.
_LETTERS_FOR_EDITS = (1, 2, 4, 7)
_LETTERS_FOR_EDITS_UNFINISHED = (1, 3, 6, inf)
# By number of edits: about the least that they cost.
_LEAST_COST = (0.0, 4.5, 9.0, 14.0)
# The search stops at words so rare that even this much help from the context would not do.
_CONTEXT_LIFT = 5.0
# How far the network may raise a word above its rough score.
_NETWORK_LIFT = 1.5
_MOST_CANDIDATES = 60  # for one shelf and number of edits

# Slips that cost more than this leave too little of the word for it to be near.
_NEAR = 6.0
_NEAR_PER_LETTER = 1.8

# Beside words that begin exactly as typed, others must come this close to the best to be worth a slot.
_WORTH_A_SLOT = 4.0
# Without taps, they must beat such a word by this much to take its slot.
_TO_DISPLACE = 3.0


class Best:
    """The `size` best readings so far, and the score that another must beat."""

    def __init__(self, size: int, floor: float) -> None:
        self.readings: list[Scored] = []
        self.floor = floor
        self._size = size

    def add(self, word: str, score: float) -> None:
        if score > self.floor:
            insort(self.readings, Scored(word, score), key=lambda reading: -reading.log_prob)
            del self.readings[self._size :]
            if len(self.readings) == self._size:
                self.floor = max(self.floor, self.readings[-1].log_prob)


class Search:
    """One typed word in one context. A reading's score is its log probability less the cost of its slips."""

    def __init__(self, shelves: Shelves, context: Context, typed: Typed) -> None:
        self.context = context
        self.typed = typed
        self._shelves = shelves
        self._lexicon = shelves.lexicon
        self._near = _NEAR + _NEAR_PER_LETTER * len(typed.positions)
        self._neighbours: dict[WordIndex, Neighbours] = {}

    def suggestions(self, exact: list[Scored], edits: range, k: int) -> list[Scored]:
        """The best `k` of the `exact` completions and the words that correct what was typed."""
        best = Best(k, exact[0].log_prob - _WORTH_A_SLOT if exact else -inf)
        best.readings += exact
        if len(exact) == k:
            best.floor = max(best.floor, exact[-1].log_prob + (0.0 if self.typed.tapped else _TO_DISPLACE))
        self._explore(best, edits, offering=True)
        return best.readings

    def correction(self, floor: float) -> Scored | None:
        """The best whole word or pair, other than the typed one, that scores above `floor`.

        It may be a word that must not be offered: then nothing else was meant either.
        """
        best = Best(1, floor)
        self._explore(best, range(MOST_EDITS + 1), offering=False)
        return best.readings[0] if best.readings else None

    def _explore(self, best: Best, tries: range, offering: bool) -> None:
        self._add_pairs(best)
        seen = {self.typed.word}
        for edits in tries:
            if len(self.typed.positions) < _LETTERS_FOR_EDITS[edits]:
                break
            for shelf in self._shelves.all():
                for word in self._candidates(shelf, edits, best, offering):
                    if word not in seen:
                        seen.add(word)
                        self._score(word, edits, best, offering)

    def _candidates(self, shelf: Shelf, edits: int, best: Best, offering: bool) -> Iterator[str]:
        index, prior = shelf.index, self._lexicon.prior
        hope = _CONTEXT_LIFT - _LEAST_COST[edits]
        if (prior(index.words[0]) + hope if shelf.by_frequency else -_LEAST_COST[edits]) < best.floor:
            return
        if index not in self._neighbours:
            self._neighbours[index] = Neighbours(index, self.typed.positions)
        neighbours = self._neighbours[index]
        searches = [(neighbours.whole, hope)]
        if offering and len(self.typed.positions) >= _LETTERS_FOR_EDITS_UNFINISHED[edits]:
            searches.append((neighbours.begun, hope - UNFINISHED))
        for within, hope in searches:
            words = within(edits) ^ within(edits - 1) if edits else within(0)
            for word in islice(index.members(words), _MOST_CANDIDATES):
                if shelf.by_frequency and prior(word) + hope < best.floor:
                    break
                yield word

    def _score(self, word: str, edits: int, best: Best, offering: bool) -> None:
        if offering and word.startswith(self.typed.word):
            return
        affordable = min(self.context.rough_log_prob(word) + _NETWORK_LIFT - best.floor, self._near)
        if affordable <= _LEAST_COST[edits]:
            return
        cost = self.typed.cost(word, edits, affordable, unfinished=offering)
        if cost < inf and (self._lexicon.may_offer(word) if offering else not self._lexicon.is_hidden(word)):
            best.add(word, self.context.log_prob(word) - cost)

    def _add_pairs(self, best: Best) -> None:
        """Two words with the space between them missed."""
        if best.floor > -MISSED_SPACE:
            return
        word, lexicon, context = self.typed.word, self._lexicon, self.context
        for cut in range(1, len(word)):
            first, second = word[:cut], word[cut:]
            if (
                lexicon.knows(second)
                and lexicon.knows(first)
                and all(map(lexicon.may_offer, (first, second)))
            ):
                both = context.pair_log_prob(first, second)
                # Words that do not attract each other are as likely a compound that the model lacks.
                if both - context.log_prob(first) > lexicon.prior(second):
                    best.add(f"{first} {second}", both - MISSED_SPACE)
