"""Training the optional network on top of a model's n-gram tables. Needs PyTorch (the `train` extra)."""
