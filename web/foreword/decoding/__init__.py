"""From taps, misspellings and swipes to words. Every score is a natural log, and a cost is its negative."""
