"""From streams of token ids to a model: count, smooth, prune, pack."""
