from math import floor, hypot

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foreword.model import Model
from foreword.model.format import ZERO_WEIGHT, Weights
from foreword.model.matrix import TINY, Matrix, Rounded, may_reach, rounded_length
from foreword.model.ngrams import log_probs_by_cost
from foreword.model.steps import anchored_run


def assert_exact(nibbles, vector):
    width = len(vector)
    rows = [
        [int(digit, 16) - ZERO_WEIGHT for digit in nibbles.hex()[n : n + width]]
        for n in range(0, 2 * len(nibbles), width)
    ]
    gain = rounded_length(width) / (hypot(*vector) + TINY)
    exact = [
        sum(floor(value * gain + 0.5) * weight for value, weight in zip(vector, row, strict=True))
        for row in rows
    ]
    assert list(Matrix(Weights(bytes(len(rows)), nibbles)).sums(Rounded(vector))) == exact


@given(st.data(), st.integers(1, 7), st.integers(1, 30))
def test_products_are_exact(data, height, pairs):
    nibbles = data.draw(st.binary(min_size=height * pairs, max_size=height * pairs))
    assert_exact(nibbles, data.draw(st.lists(st.floats(-9, 9), min_size=2 * pairs, max_size=2 * pairs)))


@pytest.mark.parametrize("width", [18, 320, 2048])
@pytest.mark.parametrize("value", [1.0, -1.0, 0.0])
def test_the_largest_weights_overflow_no_lane(width, value):
    assert_exact(
        b"".join(pair * (width // 2) for pair in (b"\xff", b"\x00", b"\x00", b"\xff", b"\xff")),
        [value] * width,
    )


@given(st.binary(min_size=40, max_size=40), st.floats(-40_000, 40_000))
def test_no_sum_that_reaches_a_bar_is_passed_over(data, least):
    sums = memoryview(data).cast("h")
    for total, may in zip(sums, may_reach(sums, least), strict=True):
        assert total < least or may
        assert total > min(least, 0x7FFF) - 257 or not may


def test_next_words_are_the_best_of_all_the_common_ones():
    model = Model.load()
    priors = [log_probs_by_cost(model.file.step)[cost] for cost in model.file.unigrams[:2048]]
    line = [
        model.vocabulary.ids[token]
        for token in ["<line>", "<s>", "on", "monday", ",", "the", "red", "team", "won", "in", "new", "york"]
    ]
    for length, limit in zip(range(2, len(line)), [1, 21, 200] * 4, strict=False):
        shifts = model.network.shifts(anchored_run(line[:length], whole=True))
        best = sorted(range(2048), key=lambda word: -(priors[word] + shifts.of(word)))
        assert model.shortlists.next_words(shifts, limit) == best[:limit]
