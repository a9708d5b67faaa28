"""The page's calls about typing. Here JavaScript's UTF-16 units meet the editor's code points."""

from collections.abc import Callable
from typing import Any

from foreword.editing import Edit, Field, Offer, Options, events
from foreword.editing.reasons import reason
from foreword.page.emoji import emoji_for
from foreword.page.session import Session
from foreword.tokenizer import fold

_EVENTS: dict[str, Callable[..., events.Event]] = {
    "key": events.Key,
    "backspace": events.Backspace,
    "swipe": events.Swipe,
    "pick": events.Pick,
    "accept": events.Accept,
    "entered": events.Entered,
    "moved": events.Moved,
    "undone": events.Undone,
    "flush": events.Flush,
    "restart": events.Restart,
    "look": events.Look,
}


def configure(session: Session, **options: Any) -> None:
    session.use_options(Options(**options))


def step(session: Session, field: list[str], event: dict[str, Any], quiet: bool = False) -> dict[str, object]:
    """Take one event. `quiet` leaves out the suggestions, which `view` then gives."""
    old = Field(*field)
    done = session.editor.step(session.state, old, _EVENTS[event.pop("type")](**event))
    session.state = done.state
    # The page will delete or learn something first, and then ask for suggestions.
    session.field = None if done.erase or done.commit else old.edited(done.edit) if done.edit else old
    return {
        "edit": done.edit and _in_units(done.edit, old),
        "erase": done.erase,
        "saved": done.saved,
        "commit": done.commit and done.commit._asdict(),
        "view": None if quiet else view(session),
    }


def explain(session: Session, field: list[str]) -> list[dict[str, object]]:
    """Why each suggestion is in the strip."""
    strip = session.editor.strip(session.state, Field(*field))
    return [reason(session.predictor, strip.context, offer)._asdict() for offer in strip.offers]


def view(session: Session) -> dict[str, object] | None:
    """The suggestions after the last step. Python works on them while the browser makes that step's edit."""
    if session.field is None:
        return None
    strip = session.editor.strip(session.state, session.field)
    return {
        "offers": list(map(Offer._asdict, strip.offers)),
        "emoji": emoji_for(fold(strip.topic), session.predictor.model.file.language) if strip.topic else None,
        "capital": strip.capital,
        "spaced": strip.spaced,
    }


def _in_units(edit: Edit, field: Field) -> dict[str, object]:
    left, right = field.before[len(field.before) - edit.left :], field.after[: edit.right]
    return {"left": _units(left), "right": _units(right), "text": edit.text, "apart": edit.apart}


def _units(text: str) -> int:
    return len(text) + sum(character > "\uffff" for character in text)


CALLS = (configure, step, view, explain)
