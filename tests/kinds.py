"""A lecture with a problem of each kind."""

KINDS = r"""## Kinds

::: {.problem #update title="From prior to prediction"}
```values
a = randint(2, 6)
n = randint(10, 20)
m = randint(3, 7)
```
Given: A Beta(\val{a}, 3) prior meets \val{m} events in \val{n} trials.

Q: What is the posterior's first shape?
A: shape = a + m
Mistake: m -> You left out the prior.
Step: Add the events to the prior's shape.

Q: What is the chance of an event next time?
A: shape / (a + 3 + n)
Tolerance: ±0.005
Step: Divide by the total.

Q: The 90% credible interval runs from \blank{qbeta(0.05, a + m, 3 + n - m)} to
\blank{qbeta(0.95, a + m, 3 + n - m)}, and $b = \blank{3 + n - m}$.
:::

::: {.problem #all title="Densities"}
Q: Which hold for every density?
Correct: It is never negative
Correct: It integrates to 1
Choice: It never exceeds 1 -> A narrow one does.
:::

::: {.problem #spread title="A variance"}
Q: What is the variance of a Binomial count?
Variables: N from 2 to 30 step 1, mu from 0.05 to 0.95
A: N * mu * (1 - mu)
Mistake: N * mu -> That is the mean.
:::

::: {.problem #mle title="The MLE"}
Q: Derive the maximum likelihood estimate from $m$ heads in $N$ flips.
Variables: N from 2 to 30 step 1, m from 1 to N - 1 step 1
Solve: mu
A: mle = m / N

Q: What is the estimated variance of one flip?
Variables: N from 2 to 30 step 1, m from 1 to N - 1 step 1
A: mle * (1 - mle)
:::

::: {.problem #steps title="Bayes in order"}
Q: Put the derivation in order.
Line: Write the joint both ways
Line: Set them equal
Line: Divide by $p(B)$
Decoy: Assume independence -> Nothing here needs it.
:::

::: {.problem #prior title="Make a prior"}
Q: Make a prior with mean 0.3 that is worth 20 flips.
Sliders: beta-posterior n=0 m=0 free=a,b
Goal: abs(a / (a + b) - 0.3) < 0.01 -> Its mean is \val{a / (a + b)}.
Goal: abs(a + b - 20) < 0.5 -> It is worth \val{a + b} flips.
A: a=6 b=14
:::

::: {.problem #rate title="A rate"}
Q: Double the rate.
Sliders: counts free=rate
Goal: rate == 6 -> Not yet.
A: rate=6
:::

::: {.problem #why title="Explain"}
Q: Why can a density exceed 1?
Solution: Only its area is a probability.
:::

```chart
name: counts
title: Counts
rate = 3 from 1 to 10 step 1 "Rate"
k from 0 to 20
bars: dpois(k, rate)
```
"""
