"""A course with every kind of part, and a student who sits its papers without JavaScript."""

import json
import re
from html import unescape

from studyguide.store import students
from studyguide.study.exams import sitting
from studyguide.study.problems.marking import model_answers
from tests.study.driver import KEYS, words

SETTINGS = """
[[exams]]
title = "Midterm"
minutes = 20
lectures = ["1-odds.md"]

[[exams]]
title = "Final"
"""
ODDS = r"""# Odds

## Updating

::: {.problem #update title="Updating a prior"}
```values
a = randint(2, 6)
m = randint(11, 17)
```
Given: A Beta(\val{a}, 3) prior meets \val{m} events in 20 trials.

Q: What is the posterior's first shape?
A: shape = a + m
Mistake: m -> That leaves out the prior.
Step: Add the events to the prior's shape.
Explore: beta-posterior a=a b=3 n=20 m=m

Q: What is the chance of an event next time?
A: shape / (a + 23)
:::

::: {.problem #third title="A third"}
Q: What is the chance that a die shows more than four?
A: 1 / 3
Step: Two faces out of six.
:::
"""
BETA = r"""# Beta

## Estimates

::: {.problem #peak}
Q: Which estimate is the peak of the posterior?
Correct: The MAP -> It is the mode.
Choice: The mean -> That is the balance point.
:::

::: {.problem #moments}
Q: A fair coin's count of heads in 40 tosses has mean \blank{20} and variance \blank{10}.
:::

::: {.problem #mle}
Q: What is the MLE after $m$ events in $N$ trials?
Variables: N from 2 to 30 step 1, m from 1 to N - 1 step 1
A: m / N
:::

::: {.problem #derive}
Q: Solve $m/\mu = (N - m)/(1 - \mu)$.
Variables: N from 2 to 30 step 1, m from 1 to N - 1 step 1
Solve: mu
A: m / N
:::

::: {.problem #steps}
Q: Put the steps in order.
Line: Write the likelihood
Line: Take its logarithm
Line: Differentiate
:::

::: {.problem #prior}
Q: Make a prior whose mean is within 0.02 of 0.3.
Sliders: beta-posterior n=0 m=0 free=a,b
Goal: abs(mean - 0.3) < 0.02 -> Its mean is \val{mean}.
A: a=6 b=14
:::

::: {.problem #why}
Q: Why is the Beta prior convenient?
Solution: It is conjugate.
:::
"""
COURSE = {"course.toml": SETTINGS, "1-odds.md": ODDS, "2-beta.md": BETA}


class Candidate:
    """One tab."""

    def __init__(self, client):
        self.client = client
        self.site = client.app.state.site

    def start(self, **choice):
        fields = {"key": f"{next(KEYS):08}", **(choice or {"exam": "midterm"})}
        return self._show(self.client.post("/exams", data=fields))

    def open(self, url=None):
        return self._show(self.client.get(url or self.url))

    def send(self, do="save", **answers):
        """Posts the form as it stands, after typing into fields named like `q1={"answer": "7"}`."""
        fields = {}
        for number, was in re.findall(r'name="was\.(q\d+)" value="([^"]*)"', self.html):
            typed = json.loads(unescape(was)) | answers.get(number, {})
            fields |= {f"{name}.{number}": text for name, text in typed.items()}
            fields[f"was.{number}"] = unescape(was)
        return self._show(self.client.post(self.url, data=fields | {"do": do}))

    @property
    def sitting(self):
        """What the server holds, which no student sees."""
        with self.site.database.read() as connection:
            student = students.find(connection, self.token)
            return sitting.load(connection, student, self.site.edition, self.url.split("/")[-1])

    @property
    def token(self):
        return next(iter(self.client.cookies.values()))

    @property
    def answers(self):
        return [response.answers for response in self.sitting.responses]

    @property
    def right(self):
        responses = enumerate(self.sitting.responses, start=1)
        return {f"q{at}": dict(model_answers(response.variant)) for at, response in responses}

    @property
    def verdicts(self):
        return re.findall(r'data-verdict="(\w+)"', self.html)

    def _show(self, response):
        assert response.status_code == 200, words(response.text)
        self.url, self.html, self.text = response.url.path, response.text, words(response.text)
        return self
