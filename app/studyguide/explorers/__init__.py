"""Live charts: the machinery they share, and in `built_in` one file for each."""
