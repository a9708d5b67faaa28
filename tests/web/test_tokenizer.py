import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foreword.tokenizer import (
    LINE,
    LONGEST_WORD,
    START,
    fold,
    is_word,
    leading_word,
    starts_sentence,
    tokenize,
    trailing_word,
)

ABBREVIATIONS = {"mr", "approx"}
texts = st.text(max_size=60) | st.text("ab Z'’.?!,-\"(@#/:1é\u0301\n\0👍", max_size=40)


def tokens(text):
    return tokenize(text, ABBREVIATIONS)[2:]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Don’t go, it's late!", "Don’t go , it's late ! <s>"),
        ('He said "no." Really?!', "He said “ no . ” <s> Really ? <s>"),
        ('"Why?", he asked', "“ Why ? ” , he asked"),
        ("Mr. Lee, approx. ten", "Mr Lee , approx ten"),
        ("hmm... so", "hmm … so"),
        ("the U.S. at 5 p.m. today", "the <initials> at <number> <dotted> today"),
        ("John F. Kennedy. So do I.", "John <initials> Kennedy . <s> So do I . <s>"),
        ("well-known -- or not", "well - known — or not"),
        ("$3.50 in 2012, the 5th", "$ <number> in <year> , the <number>"),
        ("ok :) 👍🏽🇫🇮 ❤️", "ok <emoji> <emoji> <emoji>"),
        ("यह हिन्दी है। தமிழ் Ẹ̀kọ́", "यह हिन्दी है . <s> தமிழ் Ẹ̀kọ́"),
        ("one\r\ntwo", "one <line> <s> two"),
    ],
)
def test_words_marks_and_sentence_ends(text, expected):
    assert tokens(text) == expected.split()


@pytest.mark.parametrize(
    "junk",
    [
        "https://example.org/some-page?to=you",
        "www.example.org",
        "example.org/page",
        "my-own-site.example.org",
        "first-last@example.org",
        "first.last+tag@mail.example.org",
        "@some_one",
        "#hashtag",
        "hunter2",
        "nul\0byte",
        "caf\ufffd",
        "x" * (LONGEST_WORD + 1),
    ],
)
def test_junk_gives_no_words_and_keeps_its_neighbours_apart(junk):
    assert tokens(f"see {junk} now") == ["see", "<opaque>", "now"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [("", True), ("Done. ", True), ('Done. "', True), ("a\n", True), ("Mr. ", False), ("hmm... ", False)],
)
def test_where_a_sentence_starts(text, expected):
    assert starts_sentence(tokenize(text, ABBREVIATIONS)) is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [("a don'", "don'"), ("well-kn", "kn"), ("say 'he", "he"), ("यह हिन्", "हिन्"), ("a ❤️", ""), ("42", "")],
)
def test_the_word_being_typed(text, expected):
    assert trailing_word(text) == expected


def test_the_rest_of_a_word_after_the_caret():
    assert [leading_word(text) for text in ("utful day", "n't go", " day", "'s it")] == [
        "utful",
        "n't",
        "",
        "'s",
    ]


def test_spellings_that_look_alike_share_a_key():
    assert fold("Don’t") == fold("DON'T") == "don't"
    assert fold(unicodedata.normalize("NFD", "Café")) == "café"
    assert fold("οδός").startswith(fold("ΟΔΌ"))
    assert fold("İstanbul") == "istanbul"


@given(texts, texts)
def test_a_space_makes_two_texts_independent(first, second):
    assert tokens(f"{first} {second}") == tokens(first) + tokens(second)


@given(texts)
def test_words_are_pieces_of_the_text_and_read_the_same_alone(text):
    found = tokenize(text, ())
    assert found[:2] == [LINE, START]
    for word in filter(is_word, found):
        assert word in text
        assert tokens(word) == [word]
        assert trailing_word(f"so {word}") == word
        assert fold(fold(word)) == fold(word)


@given(texts)
def test_the_word_being_typed_ends_the_text(text):
    assert text.endswith(trailing_word(text))
    assert text.startswith(leading_word(text))
