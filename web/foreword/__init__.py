"""Foreword: the predictor that runs in the page, and unchanged in CPython."""
