"""Slips of the space bar: words that were run together, and words that were split."""

from collections.abc import Iterator
from functools import partial
from math import inf

from foreword.context import Context, Scored
from foreword.decoding.slips import Slips, Typed
from foreword.lexicon import Lexicon

MOST_WORDS = 4
# Hardly any word is likelier than this after another.
_LIKELIEST = -0.5


class Segmenter:
    """One typed string in one context."""

    def __init__(self, lexicon: Lexicon, slips: Slips, context: Context, typed: Typed) -> None:
        self._costs, self._marks_cost = slips.spaces, slips.costs.mark_left_out
        self._lexicon = lexicon
        self._context = context
        self._typed = typed.word
        self._as_space = typed.as_space

    def readings(self, floor: float) -> Iterator[Scored]:
        """The ways to read it as two words or more that score above `floor`."""
        if floor < 2 * _LIKELIEST - self._costs.missed_space:
            yield from self._from(0, (), 0.0, floor)

    def _from(self, start: int, words: tuple[str, ...], score: float, floor: float) -> Iterator[Scored]:
        length = len(self._typed)
        ends = range(length if len(words) + 1 == MOST_WORDS else start + 1, length + bool(words))
        for end in ends:
            word, cost = self._word(self._typed[start:end])
            total = score - cost + self._log_prob(words, word) if word else -inf
            if end == length:
                if total > floor:
                    yield Scored(" ".join((*words, word)), total)
                continue
            gaps = [
                (end, self._costs.further_space if words else self._costs.missed_space),
                (end + 1, self._as_space(end)),
            ]
            for following, gap in gaps:
                if total - gap + _LIKELIEST > floor and following < length:
                    yield from self._from(following, (*words, word), total - gap, floor)

    def _word(self, letters: str) -> tuple[str, float]:
        """The word that these letters spell, if need be with an apostrophe, and the cost of that."""
        lexicon = self._lexicon
        ids = lexicon.model.vocabulary.ids
        if letters not in ids and not lexicon.memory.knows(letters):
            return "", inf
        if lexicon.may_offer(letters):
            return letters, 0.0
        contractions = (f"{letters[:at]}'{letters[at:]}" for at in range(1, len(letters)))
        return next(
            (word for word in contractions if word in ids and lexicon.may_offer(word)), ""
        ), self._marks_cost

    def _log_prob(self, words: tuple[str, ...], word: str) -> float:
        if not words:
            return self._context.log_prob(word)
        # Two words that do not attract each other may be a compound that the model lacks, or chance.
        prior, log_prob = self._lexicon.prior, self._context.continuation(words, [word])
        rarity = max(self._costs.familiar_part - min(prior(words[-1]), prior(word)), 0.0)
        lacking = (
            self._costs.attraction + self._costs.attraction_per_rarity * rarity - (log_prob - prior(word))
        )
        is_chance = lacking > self._costs.most_lacking
        return -inf if is_chance else log_prob - self._costs.lack_of_attraction * max(lacking, 0.0)


def respacings(lexicon: Lexicon, slips: Slips, context: Context, first: str, second: str) -> Iterator[Scored]:
    """Two typed words as one, with an apostrophe for the space, or with the space a letter early or late."""
    is_common = partial(_is_common, lexicon)
    for words, cost in (
        ([first + second], slips.spaces.extra_space),
        ([f"{first}'{second}"], slips.spaces.space_for_apostrophe),
        ([first[:-1], first[-1] + second], slips.costs.swapped),
        ([first + second[0], second[1:]], slips.costs.swapped),
    ):
        if all(map(is_common, words)) and all(map(lexicon.may_offer, words)):
            yield Scored(
                " ".join(words),
                context.log_prob(words[0]) + context.continuation(words[:1], words[1:]) - cost,
            )


def _is_common(lexicon: Lexicon, word: str) -> bool:
    """Of rare words there are so many that any letters fall into some."""
    return word in lexicon.model.vocabulary.ids or lexicon.memory.knows(word)
