"""The kinds of part. Each has a module here and a template in `templates/practice/kinds/`."""

from studyguide.course.problems.kinds.blanks import BlanksPart
from studyguide.course.problems.kinds.choice import ChoicePart
from studyguide.course.problems.kinds.formula import FormulaPart
from studyguide.course.problems.kinds.number import NumberPart
from studyguide.course.problems.kinds.order import OrderPart
from studyguide.course.problems.kinds.own import OwnPart
from studyguide.course.problems.kinds.sliders import SlidersPart
from studyguide.course.problems.kinds.working import WorkingPart
from studyguide.course.problems.part import Part

# A part is of the first kind that its fields suggest.
KINDS: tuple[type[Part], ...] = (
    BlanksPart,
    SlidersPart,
    WorkingPart,
    FormulaPart,
    OrderPart,
    NumberPart,
    ChoicePart,
    OwnPart,
)
