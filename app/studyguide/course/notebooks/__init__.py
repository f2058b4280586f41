"""Reads a Jupyter notebook as Markdown, with the outputs that are stored in it."""
