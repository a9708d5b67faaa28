"""The shipped modes: one vocabulary and one network, with the sources mixed for each kind of writing."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace
from importlib.resources import files
from random import Random

from foreword import layouts
from foreword.errors import ForewordError
from foreword.languages import alternatives, built_in
from foreword.model import Model
from foreword.model.format import ModelFile
from foreword.tokenizer import fold
from foreword_builder.confusions import count_confusions
from foreword_builder.corpus.sources import Source, text_source
from foreword_builder.corpus.store import Corpus
from foreword_builder.corpus.vocabulary import Vocabulary
from foreword_builder.ngrams.counts import Counts
from foreword_builder.ngrams.models import DEFAULT_SIZE, ModelOptions, make_model
from foreword_builder.training.plan import Plan
from foreword_builder.training.validation import Split

# The weight of each kind of source in each mode. The first mode's network is the start of the others'.
MIXES = {
    "general": {"blogs": 1.0, "news": 1.0, "twitter": 1.3, "chat": 1.0, "talk": 0.02, "letters": 25.0},
    "messages": {"blogs": 0.15, "news": 0.05, "twitter": 1.0, "chat": 1.0, "talk": 0.5, "letters": 1.0},
    "blogs": {"blogs": 1.0, "news": 0.25, "twitter": 0.15, "chat": 0.15, "talk": 0.01, "letters": 1.0},
    "news": {"blogs": 0.2, "news": 1.0, "twitter": 0.05, "chat": 0.05, "talk": 0.01, "letters": 1.0},
}
# A listed word takes half the bytes of one with an id, and coarser costs leave room for more n-grams.
WORDS_WITH_IDS, VOCABULARY_SIZE, STEP = 44_000, 220_000, 0.3
_SHARE_OF_EPOCHS = 4 / 15  # for a mode that carries on from the first one's new network
LETTERS = "letters"  # a source of near copies, which would flatter a held-out figure
_MOST_VARIANTS = 10
_KINDS = tuple(MIXES["general"])
_OPTIONAL_KINDS = {"chat", "talk", "letters"}
# Tweets about Twitter itself, which are no guide to other writing.
_TALK = re.compile(r"follow|tweet|twitter|shout ?-?out|\b(?:s/o|ff|mentions?|rts?\b(?! ?[:@\"“]))\b")


def sources_for_modes(sources: Sequence[Source], min_count: int) -> list[Source]:
    """The sources with Twitter's own talk set apart, and with the formulas of letters."""
    kinds, found = kinds_of([source.name for source in sources]), []
    for source in sources:
        if kinds[source.name] == "twitter":
            found += [_part(source, source.name, False), _part(source, f"{source.name}.talk", True)]
        else:
            found.append(source)
    entries = files("foreword_builder").joinpath("letters.txt").read_text("utf-8").splitlines()[1:]
    # A repeated line counts once, so each copy gets a number of its own.
    lines = [f"{line} {n}" for entry in entries for line in _some_of(entry) for n in range(min_count)]
    return [*found, text_source(LETTERS, lines)]


def _some_of(entry: str) -> list[str]:
    """A formula is no commoner for having many variants."""
    variants = alternatives(entry)
    return Random(0).sample(variants, min(len(variants), _MOST_VARIANTS))


def _part(source: Source, name: str, is_talk: bool) -> Source:
    def blocks() -> Iterator[str]:
        for block in source.blocks():
            lines = block.split("\n")[:-1]
            yield "".join([f"{line}\n" for line in lines if bool(_TALK.search(line.lower())) == is_talk])

    return source._replace(name=name, blocks=blocks)


def kinds_of(sources: Sequence[str]) -> dict[str, str]:
    """Each source's kind, which its name ends in, as in en_US.blogs."""
    kinds = {source: source.rpartition(".")[2] for source in sources}
    if not set(_KINDS) - _OPTIONAL_KINDS <= set(kinds.values()) <= set(_KINDS):
        raise ForewordError(
            "the modes need sources whose names end in blogs, news, twitter and, if there is one, chat; "
            f"these are {', '.join(sources)}"
        )
    return kinds


def options_for(mode: str, sources: Sequence[str]) -> ModelOptions:
    return ModelOptions(
        name=mode,
        step=STEP,
        weights={name: MIXES[mode][kind] for name, kind in kinds_of(sources).items()},
        notice=built_in("en").building["shipped"]["notice"].strip(),
    )


def confusions_in(misspellings: Mapping[str, str], vocabulary: Vocabulary, left_out: Container[str]) -> str:
    """The slips of plain letters in misspellings of the words with ids."""
    words, layout = set(map(fold, vocabulary.forms)), layouts.parse(vocabulary.profile.layout)
    pairs = [
        (wrong, meant)
        for wrong, meant in misspellings.items()
        if meant in words and wrong not in left_out and layout.centres.keys() >= set(wrong + meant)
    ]
    return count_confusions(pairs, layout)


def build_modes(
    corpus: Corpus,
    counts: Counts,
    trained: Mapping[str, Model],
    training: tuple[Plan, Split] | None,
    confusions: str = "",
) -> Iterator[ModelFile]:
    """Each mode starts from the network of its `trained` model, if it has one, and trains it if asked to."""
    first = None
    for mode in MIXES:
        network = trained[mode].file.network if trained else first
        options = replace(options_for(mode, corpus.source_names), network=network, confusions=confusions)
        if not training:
            yield make_model(corpus.vocabulary, counts, options)
            continue
        from foreword_builder.training.recipe import with_network  # PyTorch is optional

        plan, split = training
        if first and not trained:
            epochs = plan.fitted(DEFAULT_SIZE, len(corpus.vocabulary.forms), corpus.words).epochs
            plan = replace(plan, epochs=epochs and epochs * _SHARE_OF_EPOCHS)
        checkpoint = plan.checkpoint and plan.checkpoint.with_name(f"{plan.checkpoint.name}.{mode}")
        model = with_network(split, counts, options, replace(plan, checkpoint=checkpoint))
        first = first or model.network
        yield model
