"""One module for each part of a run. Each has `measure`, which gives tables."""
