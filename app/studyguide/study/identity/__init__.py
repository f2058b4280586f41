"""Permanent ids, by which history follows flashcards, problems, choices and cards through edits."""
