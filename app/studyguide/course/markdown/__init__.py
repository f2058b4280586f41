"""Markdown of many dialects, made into safe HTML.

Text passes through four stages:

1. `scanner` puts a placeholder where there is maths, code or a value, and drops comments.
2. `privacy` removes the passages that students must not see.
3. `grammar` parses what is left, and `prose` writes it as HTML. The HTML that we generate
   ourselves waits in the `stash`, behind a placeholder.
4. `sanitiser` cleans the author's HTML, and only then is the stashed HTML put back.
"""
