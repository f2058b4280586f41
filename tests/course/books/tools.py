"""The files that make a folder another tool's project."""

BOOKDOWN = {"_bookdown.yml": "book_filename: x"}
VAULT = {".obsidian/app.json": "{}"}
MYST = {"myst.yml": "project:\n  toc:\n    - file: a.md\n    - file: b.md"}
