"""The course's mathematics, as pure functions.

Densities and masses broadcast over arrays, because they are plotted. Tail areas, quantiles and
summaries take and return plain floats. Callers check their arguments; nothing here does.
"""
