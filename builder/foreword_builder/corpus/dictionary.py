"""Which words a language really has, from the lists in the `pyspellchecker` package (MIT)."""

import gzip
import json
import re
from functools import lru_cache
from importlib.metadata import distribution

from foreword.tokenizer import fold


@lru_cache(maxsize=1)
def dictionary(language: str) -> frozenset[str]:
    """The language's folded words; none for a language that the package lacks."""
    code = re.split(r"[-_]", language)[0].lower()
    file = distribution("pyspellchecker").locate_file(f"spellchecker/resources/{code}.json.gz")
    if not file.exists():
        return frozenset()
    with gzip.open(str(file)) as words:
        return frozenset(fold("\n".join(json.load(words))).split("\n"))
