"""Search over a course's cards, terms, problems and explorers."""

from studyguide.course.search.index import Hit, Results, SearchIndex

__all__ = ["Hit", "Results", "SearchIndex"]
