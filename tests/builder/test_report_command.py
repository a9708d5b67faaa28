import csv
from collections import Counter
from html.parser import HTMLParser

import numpy as np
import pytest
from nltk.metrics import BigramAssocMeasures

from foreword_builder.cli import main
from foreword_builder.report import distributions

PORT = """\
The ferry left New York at 9, and the gulls followed.
The ferry left New York at 9, and the gulls followed.
Ferries leave New York daily. See www.example.org today.
In New York the ferry is late. True.
"""
FARM = "The goats ate the hay.\nThe goat slept.\n"


class Page(HTMLParser):
    """Its tags, and its tables by caption: a list of them, each a dictionary of rows by first cell."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.tables, self._text = [], {}, ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))
        if tag in ("caption", "th", "td"):
            self._text = ""
        if tag == "tr":
            self._cells = []

    def handle_data(self, text):
        self._text += text

    def handle_endtag(self, tag):
        if tag == "caption":
            self._rows = {}
            self.tables.setdefault(self._text, []).append(self._rows)
        elif tag in ("th", "td"):
            self._cells.append(self._text)
        elif tag == "tr":
            self._rows[self._cells[0]] = self._cells[1:]


def report(folder, texts, *options):
    for name, text in texts.items():
        (folder / f"{name}.txt").write_text(text, encoding="utf-8")
    inputs = [str(folder / f"{name}.txt") for name in texts]
    assert (
        main(["report", *inputs, "-o", str(folder / "report.html"), "--csv", str(folder / "csv"), *options])
        == 0
    )
    return Page((folder / "report.html").read_text(encoding="utf-8"))


def sheet(folder, name):
    with (folder / "csv" / name).open(encoding="utf-8-sig", newline="") as file:
        return {first: rest for first, *rest in csv.reader(file)}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("report")


@pytest.fixture(scope="module")
def page(folder):
    return report(folder, {"port": PORT, "=1+1 <b>farm": FARM})


def test_sizes_for_each_source_and_overall(page):
    (sizes,) = page.tables["Each source"]
    assert sizes["port"] == [f"{len(PORT)} bytes", "4", "3", "5", "25", "18"]
    assert sizes["All sources"][1:] == ["6", "5", "7", "33", "23"]
    assert page.tables["Words in a line"][0]["=1+1 <b>farm"] == ["3", "3", "3", "5", "5", "4.0"]
    assert page.tables["Characters in a line"][0]["port"][4] == "56"


def test_top_ngrams_singletons_and_collocations(page):
    overall, port, farm = page.tables["Top words"]
    assert (overall["the"], port["the"], farm["the"]) == (["6"], ["3"], ["3"])
    assert next(iter(page.tables["Top 2-grams"][0].items())) == ("new york", ["3"])
    assert set(page.tables["Top 4-grams"][2]) == {"the goats ate the", "goats ate the hay"}
    assert page.tables["Singletons"][2]["Words"] == ["6", "5", "83.3%"]
    assert page.tables["Singletons"][2]["2-grams"] == ["6", "6", "100.0%"]
    assert page.tables["Collocations"][0]["new york"] == ["3", f"{np.log2(33 / 3):.1f}"]


def test_what_cleaning_removed(page):
    (removed,) = page.tables["Removed or made a gap"]
    assert removed["repeated lines"] == removed["URLs"] == removed["numbers"] == ["1", "1", "0"]


def test_the_page_needs_nothing_else_and_names_stay_text(page):
    assert not {"script", "link", "img", "b"} & {tag for tag, _ in page.tags}
    assert all(attributes["href"].startswith("#") for _, attributes in page.tags if "href" in attributes)
    assert sum(tag == "svg" for tag, _ in page.tags) == 3 + 3


@pytest.mark.usefixtures("page")
def test_csv_counts_by_source_and_stays_text(folder):
    words, pairs = sheet(folder, "words.csv"), sheet(folder, "2-grams.csv")
    assert words["word"] == ["total", "port", "'=1+1 <b>farm"]
    assert (words["the"], words["'true"]) == (["6", "3", "3"], ["1", "1", "0"])
    assert pairs["the ferry"] == ["2", "2", "0"]
    assert not {"at and", "see today", "daily see"} & set(pairs)


def test_stems_without_stop_words_join_no_false_pair(tmp_path):
    page = report(tmp_path, {"text": PORT + FARM}, "--stem", "--drop-stop-words")
    (top,) = page.tables["Top stems"]
    assert (top["ferri"], top["goat"], "the" in top) == (["3"], ["2"], False)
    assert "goat ate" in sheet(tmp_path, "2-grams.csv")
    assert "ate hay" not in sheet(tmp_path, "2-grams.csv")


def test_a_sample_is_set_beside_the_whole(tmp_path):
    text = "".join(f"line {first}{second} ends\n" for first in "abcdefghij" for second in "klmnopqrsu")
    page = report(tmp_path, {"text": text}, "--sample=0.3")
    lines = int(page.tables["Each source"][0]["text"][1])
    assert 15 < lines < 45
    row = page.tables["Sample / whole"][0]["text"]
    assert row[:2] == [f"{lines} / 100", f"{3 * lines} / 300"]
    assert row[4] == f"{(200 + lines) / 300:.1%}"


def test_a_source_without_words_beside_one_of_one_word(tmp_path):
    page = report(tmp_path, {"one": "hello", "none": "1 2 3"})
    assert page.tables["Words needed"][0]["none"] == ["0"] * 4
    assert page.tables["Words needed"][0]["one"] == ["1"] * 4


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["-o", "text.txt"], "would be overwritten"),
        (["-o", "r.html", "--language=yo", "--stem"], "no stemmer for 'yo'"),
        (["-o", "r.html", "--language=yo", "--drop-stop-words"], "no list of stop words"),
    ],
)
def test_refusals_name_the_cause_and_keep_the_text(tmp_path, monkeypatch, capsys, options, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "text.txt").write_text(FARM)
    assert main(["report", "text.txt", *options]) == 1
    assert message in capsys.readouterr().err
    assert (tmp_path / "text.txt").read_text() == FARM


def test_coverage_is_reached_exactly():
    assert distributions.words_to_cover(Counter(a=10, b=6, c=2, d=1, e=1)) == [1, 2, 3, 4]


def test_ranks_run_through_every_item():
    curve = distributions.rank_frequency(Counter({5: 1, 1: 3}))
    assert (curve.x.tolist(), curve.y.tolist()) == ([1, 1, 2, 4], [5, 5, 1, 1])


def test_a_density_has_an_area_of_one():
    curve = distributions.density(Counter({40: 50, 100: 200, 900: 3}))
    assert np.trapezoid(curve.y, np.log10(curve.x)) == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize(("together", "first", "second"), [(20, 42, 20), (3, 500, 70)])
def test_association_measures_agree_with_nltk(together, first, second):
    ours, theirs = [*np.array([[together], [first], [second]]), 10_000], (together, (first, second), 10_000)
    assert distributions.log_likelihood(*ours)[0] == pytest.approx(
        BigramAssocMeasures.likelihood_ratio(*theirs)
    )
    assert distributions.mutual_information(*ours)[0] == pytest.approx(BigramAssocMeasures.pmi(*theirs))
