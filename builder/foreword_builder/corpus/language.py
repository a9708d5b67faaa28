"""Which language a corpus is in, when the user has not said."""

import logging
from collections.abc import Sequence
from functools import cache
from typing import Any

from foreword.readers.errors import InputError
from foreword_builder.corpus.sources import Source

DEFAULT_LANGUAGE = "en"
UNDETERMINED = "und"  # it has no dictionary, so no word is taken for a slip of another language's

_SAMPLED_SOURCES = 8
_SAMPLED_CHARACTERS = 20_000
_SURE = 0.8
_ENOUGH_TO_TELL = 500  # characters

log = logging.getLogger(__name__)


def infer_language(sources: Sequence[Source]) -> str:
    """That of the locale in the file names, such as "de" for de_DE.news.txt, or else that of the text."""
    languages = sorted({source.locale.partition("_")[0] for source in sources if source.locale})
    if len(languages) > 1:
        raise InputError(
            f"the inputs name several languages ({', '.join(languages)}); choose with --language"
        )
    if languages:
        return languages[0]
    language = detect_language(sources)
    if language == UNDETERMINED:
        log.warning("the text's language is not one that can be recognised; name it with --language")
    return language


def detect_language(sources: Sequence[Source]) -> str:
    sampled = sources[:: max(1, len(sources) // _SAMPLED_SOURCES)]
    text = " ".join(map(_sample, sampled))
    language, certainty = _identifier().classify(text)
    if certainty >= _SURE or language == DEFAULT_LANGUAGE:
        return str(language)
    return DEFAULT_LANGUAGE if len(text) < _ENOUGH_TO_TELL else UNDETERMINED


def _sample(source: Source) -> str:
    """Lines from all over the first block, since a text may open with a notice in another language."""
    lines = next(source.blocks(), "").split("\n")
    return " ".join(line[:500] for line in lines[:: max(1, sum(map(len, lines)) // _SAMPLED_CHARACTERS)])


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
