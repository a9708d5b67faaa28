"""Foreword: the predictor that runs in the page, and unchanged in CPython."""

from foreword.errors import ForewordError, ModelError
from foreword.predictor import Predictor

__all__ = ["ForewordError", "ModelError", "Predictor"]
