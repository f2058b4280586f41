"""Styles, scripts and browser libraries; a package so that `importlib.resources` finds it."""
