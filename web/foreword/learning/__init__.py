"""Learning how one person writes: their words, their phrases and their choices."""

from foreword.learning.blend import Blend
from foreword.learning.memory import Memory

__all__ = ["Blend", "Memory"]
