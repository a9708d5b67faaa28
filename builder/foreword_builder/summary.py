"""What `foreword build` tells its user at the end."""

from collections.abc import Iterator
from pathlib import Path

from foreword import layouts
from foreword.model.format import UNKNOWN_ID
from foreword.tokenizer import RESERVED
from foreword_builder.corpus.options import PRIVACY_FLOOR, CorpusOptions
from foreword_builder.corpus.store import Statistics
from foreword_builder.corpus.vocabulary import commonest_names
from foreword_builder.pipeline import Built
from foreword_builder.sections import format_sections
from foreword_builder.stock import Trial, stock_model_for

ENOUGH_WORDS = 1_000_000  # to beat a stock model, where no trial has measured that
LISTED_SOURCES = 16
LISTED_NAMES = 30
LISTED_HIDDEN = 10
_SAMPLED_WORDS = 500


def summarise(built: Built, options: CorpusOptions, path: Path, size: int, trial: Trial | None) -> str:
    model, vocabulary, sources = built.model, built.corpus.vocabulary, built.corpus.statistics
    total = sum(sources.values(), Statistics())
    read = [f"{name}: {_amount(each)}" for name, each in sources.items()]
    if len(sources) > 1:
        read = [*read[:LISTED_SOURCES], f"all {len(sources):,} sources: {_amount(total)}"]
    covered = 1 - vocabulary.counts[UNKNOWN_ID] / max(total.words, 1)
    covering = f", which cover {covered:.1%} of the text" if total.words else ""
    hidden = [vocabulary.forms[word] for word in vocabulary.hidden[:LISTED_HIDDEN]]
    ngrams = [f"{len(level.words):,} {order}-grams" for order, level in enumerate(model.levels, 2)]
    names = commonest_names(vocabulary, LISTED_NAMES)

    sections = {
        "Read": read,
        "Cleaned out": [", ".join(f"{label} {times:,}" for label, times in sorted(total.removed.items()))],
        "Vocabulary": [f"{len(model.words) - len(RESERVED):,} words{covering}"],
        "Listed": [f"{len(model.listed.entries):,} rarer words" if model.listed.entries else ""],
        "Not offered": [
            f"{len(vocabulary.hidden):,} slips and strays: {', '.join(hidden)}" if hidden else ""
        ],
        "N-grams": [
            f"{', '.join(ngrams) or 'none'}, each seen at least {_times(built.min_count)}"
            if total.words
            else ""
        ],
        "Names": [", ".join(names), "To leave some out before you publish, add --exclude NAME,NAME."]
        if names
        else [],
        "Tested": [_describe_trial(trial)] if trial else [],
        "Warning": list(_warnings(built, options, trial)),
        "Wrote": [f"{path}: {size:,} bytes, language {model.language}, method {model.method}"],
    }
    return format_sections(sections)


def _describe_trial(trial: Trial) -> str:
    return (
        f"On {trial.words:,} words held out of a trial build, it saves {trial.own:.1f}% of keystrokes, "
        f"and the stock model {trial.stock:.1f}%."
    )


def _warnings(built: Built, options: CorpusOptions, trial: Trial | None) -> Iterator[str]:
    model, words = built.model, built.corpus.words
    stock = stock_model_for(model.language)
    if stock and (trial.own < trial.stock if trial else 0 < words < ENOUGH_WORDS):
        yield (
            f"{words:,} words are {'' if trial else 'as a rule '}too few to beat the stock model ({stock}). "
            "For a keyboard that knows your writing, give the same files to `foreword learn`."
        )
    if options.min_count < PRIVACY_FLOOR:
        yield f"With --min-count under {PRIVACY_FLOOR}, the model can give away private text."
    if "profanity" in options.filters and options.profanity is None and not model.profile.profanity:
        yield f"There is no list of profanity for language {model.language}; give one with --profanity FILE."
    layout = layouts.for_model(model.language, model.profile.layout)
    letters = "".join(built.corpus.vocabulary.keys[len(RESERVED) :][:_SAMPLED_WORDS])
    if 2 * sum(layout.key_for(letter) is None for letter in letters) > len(letters):
        yield (
            f"Most of the text's letters are not on the {layout.data['name']} keys; "
            "name the text's --language, or give it a --layout FILE."
        )


def _amount(statistics: Statistics) -> str:
    kinds = f" ({'; '.join(statistics.kinds)})" if statistics.kinds else ""
    return (
        f"{statistics.lines:,} lines, {statistics.sentences:,} sentences, {statistics.words:,} words{kinds}"
    )


def _times(count: int) -> str:
    return "once" if count == 1 else f"{count} times"
