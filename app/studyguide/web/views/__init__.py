"""Turns the course's objects into HTML and JSON, for whichever routes show them."""
