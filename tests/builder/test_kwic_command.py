import pytest

from foreword_builder.cli import main


@pytest.fixture
def kwic(tmp_path, capsys):
    def kwic(word, text, *options):
        (tmp_path / "notes.txt").write_text(text, encoding="utf-8")
        status = main(["kwic", word, str(tmp_path / "notes.txt"), *options])
        out, err = capsys.readouterr()
        return err if status else out

    return kwic


def test_whole_words_in_any_case_are_lined_up(kwic):
    text = 'Tea, please.\nThe team wants "green TEA" at tea.org\n'
    assert kwic("tea", text, "--width=8").splitlines()[:4] == [
        "notes",
        "          [Tea], please",
        '   "green [TEA]" at tea',
        "  2 occurrences",
    ]


def test_every_occurrence_counts_though_few_are_shown(kwic):
    out = kwic("don't", "I don’t/don't know.\nDon't go.\n", "-n", "1")
    assert (out.count("["), "3 occurrences" in out) == (1, True)


def test_associates_are_the_words_that_are_near_beyond_chance(kwic):
    text = "the green tea is hot\nsome green tea for the road\n" + "the bus is in the yard\n" * 20
    rows = [line.split("|")[1:4] for line in kwic("tea", text).splitlines() if line.startswith("|")][2:]
    assert [[cell.strip() for cell in row] for row in rows] == [["green", "2", "2"]]


def test_marks_stay_with_their_word(kwic):
    assert "[हिन्दी]" in kwic("हिन्दी", "मुझे हिन्दी पसंद है।\n")


def test_the_text_cannot_steer_the_terminal(kwic):
    out = kwic("tea", "Some words to read first.\n" * 20 + "red \x1b[31m tea \u202e cup\n")
    assert "[tea]" in out
    assert not {"\x1b", "\u202e"} & set(out)


def test_an_absent_word_and_a_phrase(kwic):
    assert "0 occurrences" in kwic("coffee", "green tea\n")
    assert "is not one word" in kwic("green tea", "green tea\n")


def test_a_word_between_two_occurrences_counts_once(kwic):
    assert "| after |        2 |      2 |" in kwic("day", "day after day\n" * 2 + "one two three four\n" * 9)
