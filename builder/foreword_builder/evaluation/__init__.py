"""Measuring a keyboard: prediction, correction, swipes and learning."""
