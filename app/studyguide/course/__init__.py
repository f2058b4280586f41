"""A folder of Markdown, read as an immutable course. `library` is the way in."""
