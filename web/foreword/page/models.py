"""The page's calls about models."""

from foreword.model import Model
from foreword.page.session import Session


def open_model(session: Session, path: str, second: str | None = None) -> dict[str, object]:
    """Open a model or switch to it, and keep what was learned. A bad file changes nothing."""
    session.use_model(Model.load(path), Model.load(second) if second else None)
    session.predictor.suggest("")  # unpacks the network's weights, so that the page's snapshot holds them
    file = session.predictor.model.file
    return {
        "name": file.name,
        "language": file.language,
        "layout": session.predictor.layout.data,
    }


def prepare(session: Session) -> bool:
    """Build a little of what correction and swiping would otherwise build on first use. False once done."""
    return session.predictor.prepare()


def suggest(session: Session, text: str, count: int = 5) -> list[str]:
    return session.predictor.suggest(text, count)


def correct(session: Session, before: str, typed: str) -> str:
    return session.predictor.correct(before, typed)


CALLS = (open_model, prepare, suggest, correct)
