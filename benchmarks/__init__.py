"""Measurements of the real product. docs/performance.md has the method and the figures."""
