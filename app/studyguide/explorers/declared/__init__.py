"""Slider charts that an instructor declares in a `chart` block, without code."""

from studyguide.explorers.declared.building import build, columns_of, name_of

__all__ = ["build", "columns_of", "name_of"]
