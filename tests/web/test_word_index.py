from functools import cache

from hypothesis import given
from hypothesis import strategies as st

from foreword.decoding.index import Letters, Neighbours, WordIndex
from foreword.layouts import built_in

words = st.text("abc", min_size=1, max_size=7)


@cache
def distance(a, b):
    """Edit distance with swaps, by its definition."""
    if not a or not b:
        return len(a) + len(b)
    ways = [distance(a[1:], b) + 1, distance(a, b[1:]) + 1, distance(a[1:], b[1:]) + (a[0] != b[0])]
    if len(a) > 1 and len(b) > 1 and a[:2] == b[1::-1]:
        ways.append(distance(a[2:], b[2:]) + 1)
    return min(ways)


def index_of(vocabulary, language="en"):
    return WordIndex(vocabulary, Letters(built_in(language)))


@given(st.lists(words, unique=True), st.text("abc", min_size=3, max_size=7), st.integers(0, 3))
def test_the_automaton_finds_exactly_the_words_within_reach(vocabulary, typed, edits):
    index = index_of(vocabulary)
    neighbours = Neighbours(index, list(typed))
    assert list(index.members(neighbours.whole(edits))) == [
        word for word in vocabulary if distance(typed, word) <= edits
    ]
    assert list(index.members(neighbours.begun(edits))) == [
        word for word in vocabulary if any(distance(typed, word[:end]) <= edits for end in range(8))
    ]


def test_a_position_may_stand_for_several_letters():
    index = index_of(["cat", "bat", "rat", "cot"])
    assert list(index.members(Neighbours(index, ["cr", "a", "t"]).whole(0))) == ["cat", "rat"]


def test_apostrophes_and_accents_are_not_edits():
    index = index_of(["ёж", "l'été", "lete", "łete"], "ru")
    assert list(index.members(Neighbours(index, list("еж")).whole(0))) == ["ёж"]
    assert list(index.members(Neighbours(index, list("lete")).whole(0))) == ["l'été", "lete"]


def test_words_longer_than_the_index_are_still_found():
    word = "pneumonoultramicroscopicsilicovolcanoconiosis"
    index = index_of(["pneumonia", word])
    assert list(index.members(Neighbours(index, list(word.replace("eu", "ue"))).whole(1))) == [word]
