"""Assembling the static site, writing it to a folder, and serving it in development."""

from platformdirs import user_cache_path

from foreword.errors import ForewordError

# Holds Pyodide and compiled libraries; safe to delete.
CACHE = user_cache_path("foreword")


class SiteError(ForewordError):
    """The site cannot be assembled or written."""
