"""Markdown of many dialects, made into safe HTML.

Text passes through three stages:

1. `scanning` claims what Markdown must not touch (maths, code, values), leaving a marker for
   each, and removes what students must not see.
2. `grammar` parses what is left, and `prose` writes it as HTML, with a marker for each piece
   that we generate ourselves.
3. `sanitiser` cleans that HTML, and only then does `pieces` put our own in.
"""
