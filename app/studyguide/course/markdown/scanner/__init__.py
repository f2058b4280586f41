"""Finds what Markdown must not touch, such as maths and code, and leaves a placeholder for each.

`core` makes the one pass over a text, and `rules` lists what it looks for. The other modules each
hold the rules for one kind of syntax.
"""
