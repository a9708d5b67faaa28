"""From files of text to a vocabulary and streams of token ids."""
