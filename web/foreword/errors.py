"""Errors whose message is meant for the user."""


class ForewordError(Exception):
    """Something the user can put right; the message names the cause."""


class ModelError(ForewordError):
    """A model is missing, damaged, foreign or too new."""
