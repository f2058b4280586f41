"""Jinja2 pages and fragments; a package so that `importlib.resources` finds it."""
