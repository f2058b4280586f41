import pytest

from studyguide.store.wordings import Wording
from studyguide.study.identity.likeness import is_edit

MEAN = r"What is the mean of Beta(a, b)? => $\frac{a}{a+b}$"
EDITS = [
    (MEAN, r"What is teh maen of Beta(a,b) => $\frac{a}{a+b}$"),
    (MEAN, r"What is the mean of Beta(a, b)? => $\frac{a}{a-b}$"),
    (MEAN, r"What is the mean of Beta(a, b)? => The first shape over their sum."),
    (MEAN, r"Waht is the mean of Beta(a, b)? => $\frac{b}{a+b}$."),
    (MEAN, r"What is the **mean** of a Beta(a, b) distribution? => It is $\frac{a}{a+b}$"),
    (MEAN, r"Give the expectation of Beta(a, b). => $\frac{a}{a+b}$"),
    ("Is the MLE allways unbaised? => No", "Is the MLE always unbiased? => No."),
    ("What is the the prior? => Beleif before data", "What is the prior? => Belief before data"),
    ("Posterier => Updated beleif", "Posterior => Updated belief"),
    ("What is $P(A|B$? => A ratio", "What is $P(A|B)$? => A ratio"),
    (
        "Fair coin, 3 flips: how many outcomes? => 16",
        "Fair coin, 4 flips: how many outcomes? => 16",
    ),
    ("Какво е вероятнсот? => Мярка за увереност", "Какво е вероятност? => Мярка на увереност"),
    ("什么是先验概律？ => 观测数据之前的概律", "什么是先验概率？ => 观测数据之前的概率"),
    (
        "Why logs? => Products of small numbers underflow",
        "Name a numerical hazard => Products of small numbers underflow",
    ),
]
LOOK_ALIKES = [
    (MEAN, r"What is the mode of Beta(a, b)? => $\frac{a-1}{a+b-2}$"),
    (MEAN, r"What is the posterior mean of Beta(a, b)? => $\frac{a+m}{a+b+N}$"),
    (r"The mean of a Poisson? => $\lambda$", r"The variance of a Poisson? => $\lambda$"),
    ("Which prior gives L1? => The Laplace prior", "Which prior gives L2? => The Gaussian prior"),
    ("The mean of Bernoulli(0.3)? => 0.3", "The mean of Bernoulli(0.4)? => 0.4"),
    ("What is a type I error? => A false positive", "What is a type II error? => A false negative"),
    ("What is the PDF? => The slope of the CDF", "What is the CDF? => The area of the PDF"),
    ("What does dbinom give? => P(X = k)", "What does pbinom give? => P(X <= k)"),
    ("Entropy's minimum? => When p is 0", "Entropy's maximum? => When p is 0.5"),
    ("Is the sample mean biased? => No, never", "Is the sample mean unbiased? => Yes, ever"),
    ("Mode => The most likely value", "Model => A family of distributions"),
    ("Is KL symmetric? => No", "Is a density a probability? => No"),
    ("什么是均值？ => 分布的平均数", "什么是众数？ => 分布的最高点"),
]


def wording(text, lecture="beta"):
    return Wording(*text.split(" => "), lecture)


@pytest.mark.parametrize(("one", "other"), EDITS)
def test_an_edit_is_recognised_either_way_round(one, other):
    assert is_edit(wording(one), wording(other))
    assert is_edit(wording(other), wording(one))


@pytest.mark.parametrize(("one", "other"), LOOK_ALIKES)
def test_a_look_alike_is_not_an_edit(one, other):
    assert not is_edit(wording(one), wording(other))
    assert not is_edit(wording(other), wording(one))


def test_a_stock_question_in_another_lecture_is_another_flashcard():
    assert not is_edit(wording("Its mean? => $N\\mu$", "binomial"), wording("Its mean? => a/(a+b)"))
