"""Words from outside the text, gathered from any number of lists."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from foreword.tokenizer import fold, is_word, normalise, split_chunk


@dataclass
class OutsideWords:
    """Keys are folded."""

    dictionary: dict[str, str] = field(default_factory=dict)  # words to trust, and their case
    counted: list[Mapping[str, float]] = field(default_factory=list)  # each list's probabilities
    foreign: Mapping[str, float] = field(default_factory=dict)  # common in other languages
    misspellings: Mapping[str, str] = field(default_factory=dict)  # with the word or words meant
    notices: list[str] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.dictionary or self.counted)

    def add_list(self, entries: Mapping[str, float | None]) -> None:
        """An entry such as "New York" or "e-mail" counts for each of its words."""
        counts: dict[str, float] = defaultdict(float)
        for entry, count in entries.items():
            for word in words_of(entry):
                key = fold(word)
                # Anyone may capitalise a word, so the spelling that protects most is the plain one.
                if word.islower() or key not in self.dictionary or self.dictionary[key].isupper():
                    self.dictionary[key] = word
                if count:
                    counts[key] += count
        if total := sum(counts.values()):
            self.counted.append({key: count / total for key, count in counts.items()})

    def frequencies(self) -> Mapping[str, float]:
        """The mean of the lists that have counts."""
        if len(self.counted) == 1:
            return self.counted[0]
        mean: dict[str, float] = defaultdict(float)
        for probabilities in self.counted:
            for key, probability in probabilities.items():
                mean[key] += probability / len(self.counted)
        return mean


def words_of(entry: str) -> Iterable[str]:
    return (normalise(token) for chunk in entry.split() for token in split_chunk(chunk, ()) if is_word(token))
