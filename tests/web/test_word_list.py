from hypothesis import example, given
from hypothesis import strategies as st

from foreword.model.wordlist import RUN, Listed, WordList, pack
from foreword.tokenizer import fold

forms = st.text("abAé'я", min_size=1, max_size=6)
entries = st.lists(st.tuples(forms, st.integers(1, 25), st.booleans()), max_size=3 * RUN)
MANY = [(f"a{n:b}".replace("0", "a").replace("1", "b"), n % 20 + 1, n % 2 == 0) for n in range(3 * RUN + 1)]


@given(entries, forms.map(fold))
@example(MANY, "ab")
def test_a_packed_list_answers_as_a_dictionary_would(entries, query):
    words = {fold(form): Listed(form, -level, trusted) for form, level, trusted in entries}
    packed = WordList(pack(words))
    assert list(packed) == sorted(words)
    assert [packed.get(word) for word in (*words, query)] == [*words.values(), words.get(query)]
    begun = [word for word in words if word.startswith(query)]
    assert packed.likeliest(query) == sorted(begun, key=lambda word: (-words[word].log_prob, word))
    assert list(packed.starting_with(query, len(words))) == [
        (each, -words[each].log_prob) for each in sorted(begun)
    ]
    assert packed.sample(query, len(words) + 1) == sorted(begun)


def test_only_the_likeliest_words_are_listed_past_a_limit():
    packed = WordList(pack({form: Listed(form, -level) for form, level in [("aa", 9), ("ab", 2), ("b", 3)]}))
    assert list(packed.starting_with("a", 2)) == [("ab", 2)]
