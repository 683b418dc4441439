"""Writes the simulated examples in this folder: `python sample_data/vocabulary/make_examples.py`.

A learner recalls a word with a chance that grows with their ability less the word's difficulty.
"""

from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit, ndtri

FOLDER = Path(__file__).parent
QUIZ_WORDS = """
abolish acre alley ankle apron arch ballot barn beetle blossom bruise candle cargo cellar chalk
cliff clumsy cradle crumb dawn deed ditch drown eager elbow famine fierce flock fragile gaze glimpse
grief harvest hedge hollow idle kettle ladder linen marsh meadow mend oath orchard pebble plough
quarrel ripe rust saddle shallow sow spade thorn timber vain weary wicked yawn yield
""".split()
PSEUDOWORDS = """
blonter crandle dwelp fostick glarish hupple jorning klept mantish nulder plimber quastle rendick
snorf tulmer vellick wintle yarpish zindle brelly
""".split()


def labelled(answers, items):
    learners = pd.Index([f"L{n + 1:03}" for n in range(len(answers))], name="learner")
    return pd.DataFrame(answers.astype(int), learners, items)


def easiest(ease, counts):
    """Each learner knows the given number of words: those that come most easily to them."""
    return (-ease).argsort(axis=1).argsort(axis=1) < counts[:, None]


def class_like_the_papers(random):
    """Totals are normal quantiles with the paper's means, 423 and 785, and SDs of 185 and 130."""
    quantiles = ndtri((np.arange(103) + 0.5) / 103)
    ability = random.permutation(quantiles)
    related = quantiles[(ability + random.normal(0, 0.3, 103)).argsort().argsort()]
    recalled = (423 + 185 * ability).clip(40, 960).round()
    recognised = (788 + 135 * related).clip(recalled, 990).round()
    ease = random.normal(0, 1.5, 1000) + random.logistic(size=(103, 1000))
    recall = easiest(ease, recalled)
    # A word that is recalled is recognised too.
    ease = np.where(recall, np.inf, ease + random.logistic(size=ease.shape))
    words = [f"w{n + 1:04}" for n in range(1000)]
    labelled(recall, words).to_csv(FOLDER / "Recall.csv")
    labelled(easiest(ease, recognised), words).to_csv(FOLDER / "Recognition.csv")


def known_words(random, learners, difficulty):
    ability = random.normal(0, 0.9, (learners, 1))
    difficulty = difficulty + random.normal(0, 1, len(difficulty))
    return random.random((learners, len(difficulty))) < expit(ability - difficulty)


def quiz(random):
    """Sixty items with four options, laid out as Google Forms saves a quiz."""
    known = known_words(random, 28, np.zeros(60))
    key = random.integers(4, size=60)
    chosen = np.where(known, key, random.integers(4, size=known.shape))
    right = chosen == key
    columns = {
        "Timestamp": "2025/04/08 9:15:00 AM GMT+1",
        "Total score": [f"{total}.00 / 60" for total in right.sum(axis=1)],
        "Name": [f"Learner {n + 1}" for n in range(28)],
        "Name [Score]": "-- / 0",
        "Name [Feedback]": "",
    }
    for item, word in enumerate(QUIZ_WORDS):
        columns[word] = np.array(list("ABCD"))[chosen[:, item]]
        columns[f"{word} [Score]"] = np.where(right[:, item], "1.00 / 1", "0.00 / 1")
        columns[f"{word} [Feedback]"] = ""
    pd.DataFrame(columns).to_csv(FOLDER / "quiz.csv", index=False)


def levels(random):
    known = known_words(random, 24, np.repeat([-2.2, -1, 0.2, 1.2], 30))
    items = [f"{band}K_{n + 1:02}" for band in (1, 2, 3, 4) for n in range(30)]
    labelled(known, items).to_csv(FOLDER / "levels.csv")


def yes_no(random):
    known = np.hstack([known_words(random, 20, np.full(40, -0.4)), np.zeros((20, 20), bool)])
    claimed = known | (random.random(known.shape) < random.beta(1.2, 8, (20, 1)))
    items = [*QUIZ_WORDS[:40], *(f"*{word}" for word in PSEUDOWORDS)]
    labelled(claimed, items).replace({1: "yes", 0: "no"}).to_csv(FOLDER / "yes_no.csv")


if __name__ == "__main__":
    for make in (class_like_the_papers, quiz, levels, yes_no):
        make(np.random.default_rng(2021))
