"""From counts to a model file of a given size."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import numpy as np

from foreword.errors import ForewordError
from foreword.model.agreement import ClassTables
from foreword.model.format import ModelFile, Weights, encode
from foreword_builder.corpus.vocabulary import Vocabulary
from foreword_builder.ngrams.counts import Counts
from foreword_builder.ngrams.estimation import estimate
from foreword_builder.ngrams.packing import costs, pack
from foreword_builder.ngrams.pruning import prune, worth
from foreword_builder.ngrams.smoothing import METHODS
from foreword_builder.runs import Array

DEFAULT_SIZE = 4 * 2**20
DEFAULT_STEP = 0.2
# The search for the n-grams that fill a size ends this close below it.
FILLED = 0.999
_BYTES_PER_NGRAM = 2.8  # the first guess


@dataclass(frozen=True)
class ModelOptions:
    method: str = "default"
    order: int | None = None  # all that was counted
    size: int | None = DEFAULT_SIZE  # in bytes, never passed; None keeps every n-gram
    weights: Mapping[str, float] = field(default_factory=dict)  # by source; 1 for those not named
    step: float = DEFAULT_STEP  # between two log probabilities that the file tells apart
    favours_text: bool = False  # the default method always does; the textbooks' are left as they are
    closed: frozenset[str] = frozenset()  # sources whose n-grams need the privacy floor, whatever was counted
    name: str = ""
    layout: str | None = None  # a layout's JSON
    notice: str = ""  # what the text is, and on what terms
    confusions: str = ""
    classes: ClassTables = field(default_factory=ClassTables)
    network: Mapping[str, Weights] | None = None  # one that is already trained; it counts towards the size


def make_model(vocabulary: Vocabulary, counts: Counts, options: ModelOptions | None = None) -> ModelFile:
    """Smooth, prune and pack. The counts are left as they are, for more models."""
    options = options or ModelOptions()
    order = options.order or counts.order
    if options.method not in METHODS:
        raise ForewordError(f"there is no method {options.method!r}; there are {', '.join(METHODS)}")
    if not 1 <= order <= counts.order:
        raise ForewordError(f"the order must be from 1 to {counts.order}, the highest that was counted")
    method = METHODS[options.method]
    scored = estimate(vocabulary, counts, method, order, options.weights, options.closed)
    bare = _without_ngrams(vocabulary, scored.unigrams, options)
    values = worth(scored)
    ranked = np.sort(np.concatenate([np.empty(0, np.float32), *(each[each >= 0] for each in values)]))

    def with_best(number: int) -> ModelFile:
        kept = _best(values, ranked, number)
        return bare._replace(levels=pack(scored, prune(scored, kept), options.step))

    if options.size is None:
        return with_best(len(ranked))
    return _fill(bare, with_best, len(ranked), options.size)


def model_of_words(vocabulary: Vocabulary, options: ModelOptions) -> ModelFile:
    """A model from word lists alone."""
    bare = _without_ngrams(vocabulary, np.array(vocabulary.outside), options)
    return _fill(bare, lambda _: bare, 0, options.size) if options.size else bare


def _without_ngrams(vocabulary: Vocabulary, unigrams: Array, options: ModelOptions) -> ModelFile:
    return ModelFile(
        language=vocabulary.language,
        words=vocabulary.forms,
        step=options.step,
        unigrams=costs(unigrams, options.step),
        levels=[],
        name=options.name,
        method=options.method,
        normalised=METHODS[options.method].backoff is None,
        favours_text=options.favours_text or options.method == "default",
        standings=vocabulary.standings,
        listed=vocabulary.listed,
        foreign=vocabulary.foreign,
        cases=vocabulary.cases,
        profile=vocabulary.profile._replace(layout=options.layout or vocabulary.profile.layout),
        confusions=options.confusions,
        classes=options.classes,
        network=options.network,
        notice="\n".join(filter(None, [options.notice, vocabulary.notice])),
    )


def _best(values: list[Array], ranked: Array, number: int) -> list[Array]:
    """The places of the `number` worthiest n-grams. Among equals, shorter ones come first."""
    least = ranked[-number] if number else np.float32(np.inf)
    ties = number - (len(ranked) - int(ranked.searchsorted(least, "right")))
    places = []
    for each in values:
        kept = each > least
        tied = np.flatnonzero(each == least)[:ties]
        kept[tied] = True
        ties -= len(tied)
        places.append(np.flatnonzero(kept))
    return places


def _fill(bare: ModelFile, with_best: Callable[[int], ModelFile], available: int, size: int) -> ModelFile:
    """The model with the most n-grams that fits, found by interpolating between sizes that were tried."""
    base = len(encode(bare))
    if base > size:
        words = len(bare.words) + len(bare.listed.entries)
        raise ForewordError(
            f"the {words:,} words alone take {base:,} bytes, more than the size of {size:,}; "
            "raise --size or lower --vocabulary-size"
        )
    best, fitting, too_many = bare, 0, available + 1
    last_number, last_size, slope = 0, base, _BYTES_PER_NGRAM
    while fitting + 1 < too_many:
        guess = last_number + int((size * (1 + FILLED) / 2 - last_size) / slope)
        number = min(guess, available)
        if not fitting < number < too_many:
            number = (fitting + too_many) // 2
        model = with_best(number)
        found = len(encode(model))
        if found > size:
            too_many = number
        else:
            best, fitting = model, number
            if found >= FILLED * size:
                break
        slope = max((found - last_size) / (number - last_number), 0.1)
        last_number, last_size = number, found
    return best
