"""The page's calls for learning, for the user's word lists, and for saving, export and import."""

from collections.abc import Sequence
from typing import Any

from foreword.errors import ForewordError
from foreword.learning import Memory, exports
from foreword.learning.choices import is_one_word
from foreword.learning.reading import Use, read
from foreword.learning.stored import Document
from foreword.page.session import Session
from foreword.tokenizer import fold, tokenize

_EDITS = frozenset({"add", "forget", "block", "unblock", "set_shortcut", "remove_shortcut"})


def learn(session: Session, before: str, text: str, restored: Sequence[str] = ()) -> int:
    """Learn what was just typed. Returns about how many words are learned in all, or 0 if none was now.

    A `restored` name was typed and then insisted on, which counts as two uses.
    """
    withdrawn, uses = read(text, session.predictor.leading(before + text).model, before)
    if withdrawn:
        session.journal.change("withdraw", withdrawn)
    uses = _not_forgotten(session, uses)
    if not uses:
        return 0
    session.journal.change("count", uses + [use for use in uses if use.word in restored])
    return round(session.memory.vocabulary.total)


def edit_memory(session: Session, action: str, arguments: list[str]) -> None:
    if action not in _EDITS:
        raise ValueError(f"no such edit: {action}")
    session.journal.change(action, *arguments)
    if action == "forget":
        word = fold(arguments[0])
        waiting = " ".join(field.state.pending.waiting for field in session.fields.values())
        session.forgotten_while_waiting[word] = tokenize(fold(waiting), ()).count(word)


def _not_forgotten(session: Session, uses: list[Use]) -> list[Use]:
    """The last words typed wait to be learned, and may have been forgotten in the meantime."""
    kept, forgotten = [], set(session.memory.forgotten)
    for use in uses:
        if session.forgotten_while_waiting[use.word]:
            session.forgotten_while_waiting[use.word] -= 1
        elif forgotten.isdisjoint(use.context.split(" ")):
            forgotten.discard(use.word)
            kept.append(use)
    return kept


def describe_word(session: Session, word: str) -> dict[str, object]:
    key, memory = fold(word.strip()), session.memory
    return {
        "one_word": is_one_word(word),
        "learned": key in memory.vocabulary.scores or key in memory.choices.added,
        "in_model": session.predictor.model.knows(key),
        "shortcut": memory.choices.shortcuts.get(key),
    }


def list_words(session: Session, kind: str, query: str, limit: int) -> dict[str, Any]:
    """The "learned" or "blocked" words or the "shortcuts" that contain `query`: `total`, and `limit` rows."""
    lexicon, memory, query = session.predictor.lexicon, session.memory, fold(query.strip())
    vocabulary, choices = memory.vocabulary, memory.choices

    def own_first(word: str) -> tuple[bool, bool, bool, float]:
        score = vocabulary.scores.get(word, 0.0)
        return word == query, word in choices.added, vocabulary.is_name(word), score

    def note(word: str) -> str:
        if kind != "learned":
            return choices.shortcuts[word] if kind == "shortcuts" else ""
        if word in choices.added:
            return "added by you"
        return "used once" if word in vocabulary.once else "your own word" if word in vocabulary.new else ""

    if kind == "learned":
        words = [word for word in choices.added | vocabulary.scores if query in word]
        words.sort(key=own_first, reverse=True)
    elif kind == "blocked":
        words = sorted(word for word in choices.blocked if query in word)
    else:
        words = sorted(
            word for word, phrase in choices.shortcuts.items() if query in f"{word} {fold(phrase)}"
        )
    shown = (lambda word: word) if kind == "shortcuts" else lexicon.form
    return {
        "total": len(words),
        "rows": [{"word": shown(word), "note": note(word)} for word in words[:limit]],
    }


def learned_texts(session: Session) -> dict[str, int]:
    return session.memory.texts


def take_lesson(session: Session, lesson: str) -> None:
    """Add what was learned from files, which comes as an export."""
    _change_undoably(session, "absorb", exports.decode(lesson).memory)


def _change_undoably(session: Session, operation: str, lesson: Memory) -> None:
    before = session.memory.copy()
    session.journal.change(operation, lesson)
    session.around_lesson = before, session.memory.copy()


def can_undo_lesson(session: Session) -> bool:
    return session.around_lesson is not None


def undo_lesson(session: Session) -> None:
    if not session.around_lesson:
        raise ForewordError("That can no longer be undone, since the keyboard has restarted.")
    session.journal.change("undo", *session.around_lesson)
    session.around_lesson = None


def export_all(session: Session, drafts: list[Document], settings: Document) -> str:
    return exports.encode(exports.Export(session.memory, drafts, settings))


def check_import_size(session: Session, size: int) -> None:
    exports.check_size(size)


def import_all(session: Session, text: str) -> dict[str, Any]:
    """Merge an export's memory, and hand back the parts that the page keeps."""
    memory, drafts, settings = exports.decode(text)
    choices = memory.choices
    # As `foreword learn` writes it, it holds nothing that an undo would leave behind.
    is_lesson = not any((drafts, settings, choices.added, choices.blocked, choices.shortcuts))
    if is_lesson and memory.texts.keys() - session.memory.texts.keys():
        _change_undoably(session, "merge", memory)
    else:
        session.journal.change("merge", memory)
    return {
        "words": len(choices.added | memory.vocabulary.scores),
        "drafts": drafts,
        "settings": settings,
    }


def load_memory(session: Session, snapshot: str | None, entries: list[str]) -> None:
    session.journal.load(snapshot, entries)


def replay_entries(session: Session, entries: list[str]) -> None:
    session.journal.replay(entries)


def unsaved_changes(session: Session, idle: bool) -> dict[str, Any]:
    return session.journal.unsaved(idle)._asdict()


def mark_saved(session: Session, serial: int, snapshot: bool) -> None:
    session.journal.mark_saved(serial, snapshot)


CALLS = (
    learn,
    edit_memory,
    describe_word,
    list_words,
    learned_texts,
    take_lesson,
    can_undo_lesson,
    undo_lesson,
    export_all,
    check_import_size,
    import_all,
    load_memory,
    replay_entries,
    unsaved_changes,
    mark_saved,
)
