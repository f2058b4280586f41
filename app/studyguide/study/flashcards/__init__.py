"""Rounds of flashcards: starting one, grading, and what comes next."""
