"""Which words get ids, which are only listed and which are dropped; and the case and standing of each."""

import math
from collections.abc import Mapping
from itertools import chain

from foreword import layouts
from foreword.model.format import MOST_TOKENS, Standing
from foreword.model.wordlist import LONGEST_LISTED, Listed
from foreword.tokenizer import RESERVED
from foreword_builder.corpus.dictionary import Dictionary
from foreword_builder.corpus.frequencies import Frequencies
from foreword_builder.corpus.options import CorpusOptions
from foreword_builder.corpus.usual_case import Spelling, is_often_lower_case, usual_form
from foreword_builder.wordlists.outside import OutsideWords
from foreword_builder.wordlists.spelling import NounEndings
from foreword_builder.wordlists.suspects import find_misspellings, find_suspects, lost_marks

MOST_WORDS = MOST_TOKENS - len(RESERVED)
# After the commonest words, those of about the same count stand in alphabetical order, which packs smaller.
RANKED_WORDS = 28672
COUNT_BAND = 0.5  # in natural logs
# A word is doubtful if the text uses it this many times as often as a frequency list says, as happens to
# a fad or a private spelling. Words above the second frequency are taken as the text's own.
OVERUSE, ESTABLISHED = 10, 4e-6
# How many times commoner than a slip the right word must be. Without a dictionary to spare them, a word's
# other forms look like slips too.
RATIO, RATIO_OF_NAMES, RATIO_WITHOUT_DICTIONARY = 60, 500, 1500
RATIO_OF_MARKS, RATIO_OF_MARKS_IN_TEXT = 4, 25
LONG_WORD = 7
_COMMON_WORDS = 1000
# A text must use a word this often to overrule the dictionary's case.
CASE_EVIDENCE = 30


class WordChoice:
    """Sorts the candidates, which come commonest first, into those with ids, the listed and the dropped."""

    def __init__(
        self,
        ranked: list[str],
        seen: Mapping[str, int],
        spellings: Mapping[str, list[Spelling]],
        frequencies: Frequencies,
        options: CorpusOptions,
        outside: OutsideWords,
    ) -> None:
        self._seen, self._spellings, self._frequencies = seen, spellings, frequencies
        self._options, self._outside, self._total = options, outside, sum(seen.values())
        self._dictionary = Dictionary(options.language, options.language_data, outside.dictionary)
        self._is_dictionary_whole = self._dictionary.covers(frequencies.mixed)
        # Frequencies came without a dictionary, so the text must say which of their words are right.
        common = ranked[:_COMMON_WORDS]
        self._lacks_dictionary = bool(outside.counted) and 2 * len(outside.dictionary.keys() & common) < len(
            common
        )
        self._forms = {key: usual_form(each, self._dictionary) for key, each in spellings.items()}
        self._nouns = (
            NounEndings(self._forms) if options.language_data.building.get("capital_nouns") else None
        )
        self._optional_marks = options.language_data.building.get("optional_marks", "")
        self._bare = self._find_bare(ranked) if self._lacks_dictionary else set()
        self._suspects = self._find_suspects(ranked) if "misspellings" in options.filters else set()

        # A suspect that the text knows well gets an id, so that its neighbours there can settle the matter.
        kept = [key for key in ranked if key not in self._suspects or seen.get(key, 0) >= options.min_count]
        first = set(options.first_words)
        kept = [*options.first_words, *(key for key in kept if key not in first)]
        room = min(options.vocabulary_size or MOST_WORDS, options.words_with_ids or MOST_WORDS, MOST_WORDS)
        ordered = max(RANKED_WORDS, len(first))
        self.with_ids = kept[:room][:ordered] + sorted(kept[ordered:room], key=self._band)
        self._rest = kept[room:] if outside else []

    def listed(self) -> dict[str, Listed]:
        """The dictionary's words come first, and the commonest of the others fill the room that is left."""
        mixed, trusted, clitics = self._frequencies.mixed, self._outside.dictionary, self._clitics
        rest = [key for key in self._rest if len(key) <= LONGEST_LISTED and not key.endswith(clitics)]
        # So rare a word needs a list to bear it out.
        rest = [key for key in rest if key in self._frequencies.outside and key not in self._suspects]
        rest = [key for key in rest if not self._is_overused(key)]
        rest.sort(key=lambda key: key not in trusted)
        size = self._options.vocabulary_size
        unknown = 1 - sum(mixed.get(key, 0.0) for key in self.with_ids)
        return {
            key: Listed(self.form(key), math.log(mixed[key] / unknown), self._is_plain_word(key))
            for key in rest[: size and size - len(self.with_ids)]
        }

    def form(self, key: str) -> str:
        listed = self._outside.dictionary.get(key)
        if key in self._forms and (not listed or self._seen[key] >= CASE_EVIDENCE):
            return self._forms[key]
        return listed or (self._nouns.form(key) if self._nouns else key)

    def standing(self, key: str) -> Standing:
        if self._is_plain_word(key):
            return Standing.IN_DICTIONARY
        if key in self._bare and key in self._suspects:
            # "publico" is also a word, so its context decides; nobody means "strasse" as another word.
            return Standing.SLIP if "ss" in key or key not in self._dictionary else Standing.STRAY
        if key in self._outside.misspellings and key in self._suspects:
            return Standing.SLIP
        doubted = (
            "misspellings" in self._options.filters and self._frequencies.mixed.get(key, 0) < ESTABLISHED
        )
        if doubted and (key in self._suspects or self._is_overused(key) or self._is_odd_possessive(key)):
            return Standing.DOUBTFUL
        return Standing.SEEN

    @property
    def _clitics(self) -> tuple[str, ...]:
        return tuple(self._options.language_data.profile.clitics)

    def _band(self, key: str) -> tuple[int, str]:
        return -math.floor(math.log(self._frequencies.mixed[key]) / COUNT_BAND), key

    def _is_plain_word(self, key: str) -> bool:
        """Whether it is sure to be right in lower case."""
        if self._outside.dictionary.get(key, "").islower():
            return True
        if not self._lacks_dictionary or key in self._suspects:
            return False
        if not self.form(key).islower():
            return is_often_lower_case(self._spellings.get(key, []))
        return key in self._dictionary or self._seen.get(key, 0) > 1

    def _is_unvouched(self, key: str) -> bool:
        """Whether no dictionary has it, and the text does not write it as a name."""
        is_name = self._seen.get(key, 0) > 1 and not self._forms[key].islower()
        return not (is_name or self._is_listed(key))

    def _is_listed(self, key: str) -> bool:
        return key in self._outside.dictionary or key in self._dictionary

    def _find_bare(self, ranked: list[str]) -> set[str]:
        """Words that the text all but always writes with an accent. A loose dictionary has both."""
        counts = {key: self._seen.get(key, 0) + 1 for key in ranked}
        plain = (key for key in ranked if key not in self._outside.dictionary)
        return set(lost_marks(plain, counts, self._optional_marks, RATIO_OF_MARKS_IN_TEXT))

    def _find_suspects(self, ranked: list[str]) -> set[str]:
        mixed, language_data = self._frequencies.mixed, self._options.language_data
        unvouched = list(filter(self._is_unvouched, ranked))
        if not (self._outside or self._is_dictionary_whole):
            return set()
        layout = layouts.parse(language_data.profile.layout)
        slips = find_suspects(
            unvouched, mixed, layout, RATIO if self._is_dictionary_whole else RATIO_WITHOUT_DICTIONARY
        )
        bare = chain(self._bare, lost_marks(unvouched, mixed, self._optional_marks, RATIO_OF_MARKS))
        # Names are often near each other, but one that is this much rarer than its neighbour is a slip too.
        names = {key: mixed[key] for key in ranked if key in self._forms and not self._forms[key].islower()}
        unlisted = [key for key in names if not (self._is_listed(key) or self._is_unvouched(key))]
        slips = chain(slips, find_suspects(unlisted, names, layout, RATIO_OF_NAMES))
        if self._is_dictionary_whole:
            # A long word is seldom that close to another by chance.
            long = [key for key in unvouched if len(key) >= LONG_WORD]
            slips = chain(slips, find_misspellings(long, mixed, layout))
        known = self._outside.misspellings.keys() - self._outside.dictionary.keys()
        known -= {key for key in unlisted if len(key) < LONG_WORD}  # a short name looks like a slip by chance
        return {*slips, *bare, *known} - language_data.words("spared")

    def _is_overused(self, key: str) -> bool:
        listed = self._frequencies.outside.get(key, 0.0)
        overused = self._seen.get(key, 0) > OVERUSE * max(listed * self._total, 0.5)
        return (
            overused and bool(self._outside.counted) and self._is_dictionary_whole and self._is_unvouched(key)
        )

    def _is_odd_possessive(self, key: str) -> bool:
        """As "thank's" is. The dictionary has the possessive of every noun, and a name has a capital."""
        stem, listed = key.rpartition("'")[0], self._outside.dictionary
        is_possessive = key.endswith("'s") and "'s" in self._clitics
        return is_possessive and key not in listed and stem in listed and self.form(stem).islower()
