"""The kinds of series that a chart can draw. A new kind is a subclass of `Series`, listed here."""

from studyguide.explorers.declared.series.band import Band
from studyguide.explorers.declared.series.bars import Bars
from studyguide.explorers.declared.series.base import Series
from studyguide.explorers.declared.series.contour import Contour
from studyguide.explorers.declared.series.curves import Curve, Curves
from studyguide.explorers.declared.series.histogram import Histogram
from studyguide.explorers.declared.series.points import Points

KINDS: dict[str, type[Series]] = {
    "curve": Curve,
    "bars": Bars,
    "points": Points,
    "histogram": Histogram,
    "band": Band,
    "curves": Curves,
    "contour": Contour,
}
