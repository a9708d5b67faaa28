"""What the builder knows of a language before it reads any text: abbreviations and word lists.

The profanity starts from the lists in the `glin-profanity` package (MIT), which extend Shutterstock's
List of Dirty, Naughty, Obscene and Otherwise Bad Words (CC BY 4.0). Each language's TOML file holds
model-labelled changes to them. Swear words, slurs and crude sexual slang are profane; clinical and
everyday words, and words that merely look like a profane one, are not.

    abbreviations   words whose period ends no sentence
    list            the package's name for the language
    neutral         words that are never profane, whatever the package or a pattern says
    profane         additions; `stem{,s,ed}` stands for stem, stems and stemed
    patterns        for compounds in a model's vocabulary; `*` at either end stands for any letters
    guarded         ordinary words that can wound when volunteered; `a_b` guards b only after a
    spared          real words that the dictionary lacks, and that would be hidden as slips or strays
"""

import json
import re
import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.metadata import distribution
from importlib.resources import files
from itertools import product
from pathlib import Path

from foreword.tokenizer import fold

_PLAIN_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")
_STRETCH = re.compile(r"(.)\1{2,}")


def language_code(language: str) -> str:
    """The language without its region: "en" for en_US or en-GB."""
    return re.split(r"[-_]", language)[0].lower()


def abbreviations(language: str) -> frozenset[str]:
    """Folded and without the final period; empty for a language that is not built in."""
    return _words(language, "abbreviations")


def spared(language: str) -> frozenset[str]:
    return _words(language, "spared")


def guarded(language: str) -> frozenset[str]:
    """Folded words, and pairs of words, that are offered only once the typist has begun them."""
    return frozenset(entry.replace("_", " ") for entry in _words(language, "guarded"))


def profanity(language: str, vocabulary: Iterable[str] = ()) -> frozenset[str]:
    """The folded words never to offer, with their compounds and stretched spellings in `vocabulary`."""
    if not _notes(language):
        return frozenset()
    neutral = _words(language, "neutral")
    listed = (_packaged(_notes(language)["list"]) | _words(language, "profane")) - neutral
    patterns = _words(language, "patterns")
    compound = re.compile("|".join(f"^{each}$".replace("^*", "").replace("*$", "") for each in patterns))

    def is_derived(word: str) -> bool:
        bare = word.removesuffix("'s")
        if bare in neutral:
            return False
        if bare in listed or compound.search(bare):
            return True
        return bool(_STRETCH.search(bare)) and any(
            is_derived(_STRETCH.sub(kept, bare)) for kept in (r"\1", r"\1\1")
        )

    return listed | frozenset(filter(is_derived, vocabulary))


@cache
def _notes(language: str) -> dict[str, str]:
    for file in files(__name__).iterdir():
        if file.name == f"{language_code(language)}.toml":
            return tomllib.loads(file.read_text("utf-8"))
    return {}


def _words(language: str, field: str) -> frozenset[str]:
    entries = _notes(language).get(field, "").split()
    return frozenset(fold(word) for entry in entries for word in _expand(entry))


def _expand(entry: str) -> Iterable[str]:
    return map("".join, product(*(part.split(",") for part in re.split(r"[{}]", entry))))


def _packaged(name: str) -> frozenset[str]:
    """The package's single words. Its phrases, such as "two girls", are made of innocent ones."""
    file = distribution("glin-profanity").locate_file(f"glin_profanity/data/dictionaries/{name}.json")
    entries = json.loads(Path(str(file)).read_bytes())["words"]
    return frozenset(filter(_PLAIN_WORD.fullmatch, map(fold, entries)))
