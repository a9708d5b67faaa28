"""Learning from whole texts. Unlike typing, every part of a text counts alike, however long it is."""

from collections import Counter, defaultdict
from math import log

from foreword.learning.memory import Memory
from foreword.learning.phrases import HEAVIEST, LIGHTEST, MAX_CONTEXTS, MAX_FOLLOWERS, format_row
from foreword.learning.reading import Reader, Use
from foreword.learning.vocabulary import FADING, MAX_VOTES, MAX_WORDS, NAME_WORTH
from foreword.model import Model
from foreword.tokenizer import fold

# A long text weighs no more than this many words, so that what is typed afterwards still tells.
MOST_WEIGHT = 2 / FADING
# These leave room for what is typed afterwards, and keep the page's start quick.
MOST_WORDS, MOST_CONTEXTS, MOST_FOLLOWERS = MAX_WORDS * 4 // 5, MAX_CONTEXTS * 3 // 4, 40_000
# Past this many different phrases or words, the rarest are dropped, which bounds memory.
_MOST_COUNTED = 300_000


class Lesson:
    """The counts of some texts."""

    def __init__(self, model: Model) -> None:
        self.length = 0  # in words
        self._reader = Reader(model)
        self._words, self._phrases = Counter[str](), Counter[str]()
        self._forms, self._doubtful_forms = Counter[str](), Counter[str]()
        self._new: set[str] = set()

    def read(self, text: str, before: str = "") -> None:
        withdrawn, uses = self._reader.read(text, before)
        for counts, gone, items in zip(self._counts(), _items(withdrawn), _items(uses), strict=True):
            counts.subtract(gone)
            counts.update(items)
            if len(counts) > _MOST_COUNTED:
                _drop_rarest(counts)
        self._new.update([use.word for use in uses if use.new])
        self.length += len(uses) - len(withdrawn)

    def memory(self) -> Memory:
        memory = Memory()
        vocabulary, counts = memory.vocabulary, +self._words

        def usefulness(word: str) -> float:
            is_new, count = word in self._new, counts[word]
            return log(count + is_new / 2) + NAME_WORTH * (is_new and count > 1)

        words = sorted(counts, key=usefulness, reverse=True)[:MOST_WORDS]
        scale = min(1.0, MOST_WEIGHT / max(self.length, 1))
        vocabulary.scores = {word: log(counts[word] * scale) for word in words}
        vocabulary.once = {word for word in words if counts[word] == 1}
        vocabulary.new = self._new.intersection(words)
        vocabulary.forms = {
            word: form for word, form in self._usual_forms().items() if word in vocabulary.scores
        }
        vocabulary.reindex()
        memory.phrases.rows = self._rows(vocabulary.scores)
        return memory

    def _counts(self) -> tuple[Counter[str], ...]:
        return self._words, self._phrases, self._forms, self._doubtful_forms

    def _usual_forms(self) -> dict[str, tuple[str, int]]:
        """A spelling with capitals gets a vote for each use that it leads the others by."""
        spellings = defaultdict[str, Counter[str]](Counter)
        for form, count in (+self._forms).items():
            spellings[fold(form)][form] = count
        forms = {fold(form): (form, 1) for form in +self._doubtful_forms if fold(form) not in spellings}
        for word, counts in spellings.items():
            ((form, count),) = counts.most_common(1)
            if form != form.lower() and (lead := 2 * count - counts.total()) > 0:
                forms[word] = form, min(lead, MAX_VOTES)
        return forms

    def _rows(self, words: dict[str, float]) -> dict[str, str]:
        """The commonest phrases. Among equals, those with a rarer word, which the model offers late."""
        ranked = []
        for phrase, count in self._phrases.items():
            context, _, word = phrase.rpartition(" ")
            if count > 0 and word in words:
                ranked.append((-count, " " in context, words[word], context, word))
        ranked.sort()
        rows, kept = defaultdict[str, dict[str, float]](dict), 0
        for negated, _, _, context, word in ranked:
            if (context in rows or len(rows) < MOST_CONTEXTS) and len(rows[context]) < MAX_FOLLOWERS:
                rows[context][word] = -negated
                if (kept := kept + 1) == MOST_FOLLOWERS:
                    break
        return {context: format_row(0, _within_range(followers)) for context, followers in rows.items()}


def _items(uses: list[Use]) -> tuple[list[str], ...]:
    triples = [f"{context} {word}" for context, word, _, _ in uses]
    cased = [use for use in uses if use.form]
    return (
        [use.word for use in uses],
        triples + [triple.partition(" ")[2] for triple in triples],
        [use.form for use in cased if not use.has_doubtful_capital],
        [use.form for use in cased if use.has_doubtful_capital],
    )


def _drop_rarest(counts: Counter[str]) -> None:
    least = sorted(counts.values())[len(counts) // 2]
    for item in [item for item, count in counts.items() if count <= least]:
        del counts[item]


def _within_range(followers: dict[str, float]) -> dict[str, float]:
    scale = min(1.0, HEAVIEST / max(followers.values()))
    return {word: max(round(count * scale, 2), LIGHTEST) for word, count in followers.items()}
