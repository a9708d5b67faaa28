"""Which words a language really has, from the lists in the `pyspellchecker` package (MIT)."""

import gzip
import json
import re
from functools import lru_cache
from importlib.metadata import distribution
from pathlib import Path

from foreword.tokenizer import fold
from foreword_builder.languages import language_code

# The package's English is American, and it lacks many possessives and the likes of "goin".
_VARIANTS = {
    "en": [
        (re.compile(pattern), listed)
        for pattern, listed in {
            r"(?<=\w\w)our": "or",
            r"(?<=\w\w[iy])s(?=e|ing|ation)": "z",
            r"(?<=[bgt])re(?=s?$)": "er",
            r"(?<=[bgt])red$": "ered",
            r"(?<=en)c(?=e(s|less|m[ae]n)?$)": "s",
            r"(?<=\w\w[aei])ll(?=ed$|ing$|[eo]rs?$|ous)": "l",
            r"(?<=[hnp])[ao]e(?=[dms])": "e",
            r"^tyre": "tire",
            r"(?<=alumin)ium": "um",
            r"(?<=\w\w)in$": "ing",
            r"'s$": "",
        }.items()
    ]
}


class Dictionary:
    """Folded words. It is empty, and so false, for a language that the package lacks."""

    def __init__(self, language: str) -> None:
        code = language_code(language)
        self._words = _read(code)
        self._variants = _VARIANTS.get(code, [])

    def __bool__(self) -> bool:
        return bool(self._words)

    def __contains__(self, word: str) -> bool:
        return word in self._words or any(
            pattern.sub(listed, word) in self._words for pattern, listed in self._variants
        )


@lru_cache(maxsize=1)
def _read(code: str) -> frozenset[str]:
    file = Path(str(distribution("pyspellchecker").locate_file(f"spellchecker/resources/{code}.json.gz")))
    if not file.exists():
        return frozenset()
    with gzip.open(file) as words:
        return frozenset(fold("\n".join(json.load(words))).split("\n"))
