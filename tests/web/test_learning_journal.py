"""Several tabs sharing one stored memory."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foreword.errors import ForewordError
from foreword.learning import journal
from foreword.learning.reading import Use


class Tab:
    """Does with a list of (key, kind, text) records what the page does with its database."""

    def __init__(self, records):
        self.journal, self.records, self.position = journal.Journal(), records, 0

    def type(self, word):
        self.journal.change("count", [Use("<line> <s>", word, word, True)])
        return self

    def save(self, idle=False):
        if news := [record for record in self.records if record[0] > self.position]:
            entries = [text for _, kind, text in news if kind == "entry"]
            if news[0][1] == "snapshot":
                self.journal.load(news[0][2], entries)
            else:
                self.journal.replay(entries)
            self.position = news[-1][0]
        serial, entry, snapshot = self.journal.unsaved(idle)
        if snapshot:
            self.records.clear()
        if entry or snapshot:
            self.position += 1
            self.records.append((self.position, "snapshot" if snapshot else "entry", snapshot or entry))
            self.journal.mark_saved(serial, bool(snapshot))
        return self

    def uses(self, word):
        return round(self.journal.memory.vocabulary.weight(word))


@given(st.lists(st.tuples(st.integers(0, 2), st.sampled_from(["aa", "bb", "cc", "save", "snapshot"]))))
def test_in_any_order_every_word_counts_exactly_once(steps):
    records = []
    tabs = [Tab(records) for _ in range(3)]
    for number, step in steps:
        if step == "snapshot":
            tabs[number].journal.change("forget", "other")
        if step in ("save", "snapshot"):
            tabs[number].save()
        else:
            tabs[number].type(step)
    for tab in tabs:
        tab.save()
    for tab in [*tabs, Tab(records)]:
        for word in ("aa", "bb", "cc"):
            assert tab.save().uses(word) == sum(step == word for _, step in steps)


def test_a_forgotten_word_leaves_storage_and_the_other_tab():
    records = []
    one, two = Tab(records).type("zorblat").save(), Tab(records).save()
    one.journal.change("forget", "Zorblat")
    one.save()
    assert two.type("other").save().uses("zorblat") == 0
    assert "zorblat" not in str(records)


def test_a_long_journal_becomes_a_snapshot_at_the_next_pause():
    records = []
    tab = Tab(records)
    for _ in range(journal.WORDS_BETWEEN_SNAPSHOTS + 1):
        tab.type("word").save()
    assert len(records) > journal.WORDS_BETWEEN_SNAPSHOTS
    tab.save(idle=True)
    assert [kind for _, kind, _ in records] == ["snapshot"]


def test_words_typed_through_a_long_outage_are_saved_after_it(monkeypatch):
    monkeypatch.setattr(journal, "MAX_UNSAVED", 10)
    records = []
    tab = Tab(records)
    for _ in range(50):
        tab.type("word")
    tab.save()
    assert Tab(records).save().uses("word") == 50


@pytest.mark.parametrize("kind", ["snapshot", "entry"])
def test_what_a_newer_version_stored_is_not_overwritten(kind):
    records = [(1, kind, json.dumps({"version": 2}))]
    with pytest.raises(ForewordError, match="newer"):
        Tab(records).type("word").save()
    assert len(records) == 1
