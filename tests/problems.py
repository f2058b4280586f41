"""A small course of problems, and a student who answers them through a test client."""

import re
from html import unescape

from tests.study.driver import words

LESSON = r"""---
title: Bayes
---

## Screening {#screening-card}

A test is not a diagnosis.

::: {.problem #screening title="A positive test"}
```values
prevalence = choice(0.001, 0.002, 0.005)
sensitivity = choice(0.9, 0.95, 0.99)
positive = prevalence * sensitivity + (1 - prevalence) * 0.02
```
Q: A test finds \val{sensitivity : %} of cases, and \val{prevalence : %} of people are ill.
What is $p(\text{disease} \mid +)$?
A: prevalence * sensitivity / positive
Mistake: sensitivity -> That is $p(+ \mid \text{disease})$, the reverse of what was asked.
Step: First the evidence: \val{positive}.
Step: Then divide.
Explore: diagnostic prevalence=prevalence sensitivity=sensitivity false_positive_rate=0.02
:::

## Estimates {#estimates}

::: {.problem #peak title="The peak"}
Q: Which estimate is the peak of the posterior?
Correct: The MAP -> It is the mode.
Choice: The mean -> That is the balance point.
Choice: The median -> That halves the area.
:::

::: problem
Q: In how many ways can five be chosen from ten?
A: choose(10, 5)
:::

::: flashcards
Q: What is a prior?
A: Belief before the data.

Q: What is a posterior?
A: Belief after the data.
:::
"""
FIRST_ANSWER = 0.0009 / (0.0009 + 0.999 * 0.02)  # with the lecture's numbers


def fields_of(html):
    return {
        name: unescape(value)
        for name, value in re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', html)
    }


def choices_of(html):
    labels = re.findall(r'name="answer" value="(\d+)"[^>]*>(.*?)</label>', html, re.DOTALL)
    return {words(label): value for value, label in labels}


class Desk:
    """One problem, open in one tab."""

    def __init__(self, client, problem="screening", **query):
        self.client = client
        self.url = f"/practice/{problem}"
        self.html = client.get(self.url, params={"variant": 0} | query).text

    def press(self, do, answer="", **fields):
        form = fields_of(self.html) | {"do": do, "answer": answer} | fields
        self.response = self.client.post(self.url, data=form).raise_for_status()
        self.html = self.response.text
        return words(self.html)

    def check(self, answer):
        return self.press("check", str(answer))

    def choose(self, text):
        return self.check(choices_of(self.html)[text])
