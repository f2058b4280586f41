import re

import pytest

from studyguide.course.loading.library import load
from studyguide.course.term_uses import TermUses

GLOSSARY = """
## Terms
A prior is defined here.

::: glossary
Prior
: Before.

Conjugate prior
: Of one family.

Maximum a posteriori estimate (MAP)
: The peak.

Bayes' theorem
: The swap.
:::
"""


def links(write_course, prose):
    course = load(write_course({"a.md": f"## Use\n{prose}\n{GLOSSARY}"}))
    uses = TermUses(course.terms)
    using, defining = (uses.link(card)[0] for card in course.lectures[0].cards)
    assert 'class="term"' not in "".join(defining.body)
    return re.findall(r'<a class="term"[^>]*>([^<]*)</a>', "".join(using.body))


@pytest.mark.parametrize(
    ("prose", "expected"),
    [
        ("Priors matter, so choose a prior.", ["Priors"]),
        ("A conjugate\nprior is a prior.", ["conjugate\nprior", "prior"]),
        ("A map is no MAP.", ["MAP"]),
        ("A priority, a priori.", []),
        ("By Bayes’ theorem.", ["Bayes’ theorem"]),
        (r"`prior`, $\text{prior}$, [prior](https://example.org), then **Prior**.", ["Prior"]),
    ],
)
def test_links_only_the_first_use_in_prose(write_course, prose, expected):
    assert links(write_course, prose) == expected
