"""What the page's calls share for as long as the worker lives."""

from collections import Counter, defaultdict

from foreword.editing import Editor, Field, Mark, Options, State
from foreword.errors import ForewordError
from foreword.learning import Memory
from foreword.learning.journal import Journal
from foreword.model import Model
from foreword.predictor import Predictor


class FieldSession:
    """What one text field keeps to itself."""

    def __init__(self) -> None:
        self.options = Options()
        self.state = State()
        self.field: Field | None = None  # as the last step left it, unless the page has more to do first
        self.mark: Mark | None = None  # the one that the selection in `field` touches
        self._editor: Editor | None = None

    def editor(self, predictor: Predictor) -> Editor:
        editor = self._editor
        if not (editor and editor.predictor is predictor and editor.options is self.options):
            editor = self._editor = Editor(predictor, self.options)
        return editor


class Session:
    """One model and one memory, for any number of fields."""

    def __init__(self) -> None:
        self.fields: defaultdict[int, FieldSession] = defaultdict(FieldSession)
        self.journal = Journal()
        self.around_lesson: tuple[Memory, Memory] | None = None  # before and after the latest, for undoing it
        self.forgotten_while_waiting = Counter[str]()  # uses that were typed before their word was forgotten
        self._predictor: Predictor | None = None

    @property
    def predictor(self) -> Predictor:
        if self._predictor is None:
            raise ForewordError("No model is open yet.")
        return self._predictor

    @property
    def memory(self) -> Memory:
        return self.journal.memory

    def use_model(self, model: Model, second: Model | None = None) -> None:
        predictor = Predictor(model, self.memory, second)
        _ = predictor.layout  # a bad one fails here, and changes nothing
        self._predictor = predictor
