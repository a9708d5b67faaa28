"""What the page's calls share for as long as the worker lives."""

from foreword.editing import Editor, Field, Options, State
from foreword.errors import ForewordError
from foreword.learning import Memory
from foreword.learning.journal import Journal
from foreword.model import Model
from foreword.predictor import Predictor


class Session:
    def __init__(self) -> None:
        self.options = Options()
        self.state = State()
        self.field: Field | None = None  # as the last step left it, unless the page has more to do first
        self.journal = Journal()
        self._editor: Editor | None = None

    @property
    def editor(self) -> Editor:
        if self._editor is None:
            raise ForewordError("No model is open yet.")
        return self._editor

    @property
    def predictor(self) -> Predictor:
        return self.editor.predictor

    @property
    def memory(self) -> Memory:
        return self.journal.memory

    def use_model(self, model: Model) -> None:
        self._editor = Editor(Predictor(model, self.memory), self.options)

    def use_options(self, options: Options) -> None:
        self.options = options
        if self._editor:
            self._editor = Editor(self.predictor, options)
