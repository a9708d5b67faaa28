"""Everything that the keyboard knows about one person."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from foreword.learning.blend import Blend
from foreword.learning.phrases import MAX_CONTEXTS, Phrases
from foreword.learning.reading import Use, read
from foreword.learning.vocabulary import MAX_WORDS, Vocabulary

if TYPE_CHECKING:
    from foreword.lexicon import Lexicon


class Memory:
    """Learned words and phrases, and the words and shortcuts that the user chose. It fits any model."""

    def __init__(self) -> None:
        self.vocabulary = Vocabulary()
        self.phrases = Phrases()
        self.added: dict[str, str] = {}  # each word, as the user wrote it
        self.blocked: set[str] = set()
        self.shortcuts: dict[str, str] = {}
        self.revision = 0
        self._words: tuple[str, ...] | None = None

    def knows(self, word: str) -> bool:
        """Whether the word was added, or used twice: one slip is not a word."""
        return (word in self.vocabulary.scores and word not in self.vocabulary.once) or word in self.added

    def blocks(self, word: str) -> bool:
        return word in self.blocked

    def form(self, word: str) -> str | None:
        """How the user writes the word, where that is known to differ from the model."""
        return self.added.get(word) or self.vocabulary.form(word)

    def shortcut(self, word: str) -> str | None:
        return self.shortcuts.get(word)

    @property
    def words(self) -> tuple[str, ...]:
        """The known words that the model lacked, and the added ones, sorted. A new tuple means a change."""
        if self._words is None:
            self._words = tuple(sorted((self.vocabulary.new - self.vocabulary.once) | self.added.keys()))
        return self._words

    def blend(self, history: tuple[str, ...]) -> Blend | None:
        """How to adjust the model's probabilities after these folded tokens."""
        if not self.vocabulary.scores and not self.added:
            return None
        rows = [self.phrases.followers(context) for context in _contexts(" ".join(history[-2:]))]
        return Blend(self.vocabulary, self.added, rows)

    def learn(self, text: str, lexicon: "Lexicon", before: str = "") -> None:
        """Learn from `text`, leaving out whatever looks secret. `before` is only its context."""
        self.count(read(text, lexicon, before))

    def count(self, uses: Iterable[Use]) -> None:
        vocabulary = self.vocabulary
        for context, word, form, new in uses:
            if (new or word in vocabulary.new) and (word in vocabulary.once or word not in vocabulary.new):
                self._words = None if word in vocabulary.scores else self._words
            vocabulary.use(word, form, new)
            for shorter in _contexts(context):
                self.phrases.use(shorter, word, vocabulary.clock)
            self._keep_within_cap()
            self.revision += 1

    def _keep_within_cap(self) -> None:
        if len(self.vocabulary.scores) > MAX_WORDS:
            self.vocabulary.prune()
            self._words = None
        if len(self.phrases.rows) > MAX_CONTEXTS:
            self.phrases.prune(self.vocabulary.clock)


def _contexts(context: str) -> tuple[str, ...]:
    """A context of up to two tokens, then its last token alone."""
    return (context, context.partition(" ")[2]) if " " in context else (context,)
