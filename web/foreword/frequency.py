"""Bands of frequency, as natural logs of a word's share of running text. The ranks are those of English."""

FUNCTION_WORD = -5.5  # the commonest 30 words or so
EVERYDAY = -7.5  # the commonest 200
UNCOMMON = -10.0  # past the first 2,000
RARE = -11.0  # past the first 5,000
OBSCURE = -13.5  # past the first 25,000
