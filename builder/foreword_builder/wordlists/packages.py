"""A language's common words, from the `wordfreq` and `Faker` packages and from its own file."""

import pkgutil
from collections import defaultdict
from collections.abc import Iterator
from importlib import import_module
from importlib.resources import files
from importlib.util import find_spec

from foreword import layouts
from foreword.errors import ForewordError
from foreword.languages import Language, expand, language_code
from foreword.tokenizer import fold
from foreword_builder.wordlists.outside import OutsideWords, words_of
from foreword_builder.wordlists.suspects import without_marks

FOREIGN_WORDS = 14_000
# A language's neighbours count this many times as much as any other among the foreign words.
NEIGHBOUR_WEIGHT = 5
_READ_OF_EACH_FOREIGN = 5000

NOTICE = """\
Word frequencies are from wordfreq 3.1.1 by Robyn Speer (https://github.com/rspeer/wordfreq), whose data is
under CC BY-SA 4.0 (https://creativecommons.org/licenses/by-sa/4.0/). This model adapts that data, and is
under the same licence. wordfreq draws on Wikipedia, OPUS OpenSubtitles 2018 (https://www.opensubtitles.org),
Google Books Ngrams, the Leeds Internet Corpus, ParaCrawl, OSCAR, NewsCrawl, GlobalVoices, Reddit and Twitter,
and on the SUBTLEX lists by Marc Brysbaert and others, which are freely available data.
First names are from Faker (MIT; Copyright (c) 2012 Daniele Faraglia)."""


def add_common_words(outside: OutsideWords, code: str, language: Language) -> None:
    if not all(map(find_spec, ("wordfreq", "faker", "codespell_lib"))):
        raise ForewordError('common words need more packages: in a checkout, pip install ".[words]"')
    import wordfreq

    code, known = language_code(code), wordfreq.available_languages()
    if code not in known:
        raise ForewordError(f"wordfreq has no language {code}; give a list of your own with --words")
    layout = layouts.parse(language.profile.layout)
    accented = "".join(letter for letters in layout.data["accents"].values() for letter in letters)
    letters = frozenset(fold("".join(layout.centres) + accented + "'"))

    frequencies = zip(*_folded(wordfreq.get_frequency_dict(code)), strict=True)
    outside.counted.append(
        {key: each for key, each in frequencies if letters.issuperset(key) and _is_one_word(key)}
    )
    # A name is often written without the accents that are foreign to the language.
    own = "".join(letters.difference(language.building.get("optional_marks", "")))
    spellings = (each for name in _first_names() for each in (name, without_marks(name.lower(), own).title()))
    names = (name for name in spellings if letters.issuperset(fold(name)))
    outside.add_list(dict.fromkeys([*names, *expand(language.building.get("words", ""))]))
    weights = {other: NEIGHBOUR_WEIGHT if other in language.words("neighbours") else 1 for other in known}
    del weights[code]
    outside.foreign = _foreign_words(weights, frozenset(layout.centres))
    if language.building.get("codespell"):
        outside.misspellings = _codespells_misspellings()
    outside.notices.append(NOTICE)


def _codespells_misspellings() -> dict[str, str]:
    lines = files("codespell_lib").joinpath("data/dictionary.txt").read_text("utf-8").splitlines()
    return {wrong: right for wrong, _, right in (fold(line).partition("->") for line in lines)}


def _folded(frequencies: dict[str, float]) -> tuple[list[str], list[float]]:
    return fold("\n".join(frequencies)).split("\n"), list(frequencies.values())


def _is_one_word(key: str) -> bool:
    return key.isalpha() or list(words_of(key)) == [key]


def _first_names() -> Iterator[str]:
    from faker.providers import person

    for locale in sorted(module.name for module in pkgutil.iter_modules(person.__path__)):
        provider = import_module(f"{person.__name__}.{locale}").Provider
        for field, names in vars(provider).items():
            if field.startswith("first_") and isinstance(names, list | tuple | dict):
                yield from (name.title() for name in names if isinstance(name, str))


def _foreign_words(weights: dict[str, int], keys: frozenset[str]) -> dict[str, float]:
    """The commonest words in a mix of the other languages that these keys can type."""
    import wordfreq

    mix: dict[str, float] = defaultdict(float)
    total = 0
    for code, weight in weights.items():
        bands = wordfreq.get_frequency_list(code, "small")
        words = [(word, wordfreq.cB_to_freq(-band)) for band, each in enumerate(bands) for word in each]
        typeable = [each for each in words[:_READ_OF_EACH_FOREIGN] if keys.issuperset(each[0])]
        if len(typeable) > _READ_OF_EACH_FOREIGN / 5 or weight > 1:
            total += weight
            for word, frequency in typeable:
                mix[word] += weight * frequency
    commonest = sorted(mix, key=lambda word: (-mix[word], word))[:FOREIGN_WORDS]
    return {word: mix[word] / total for word in commonest}
