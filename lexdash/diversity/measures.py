"""The one table of measures. Columns, labels, help, methods text and the Methods page follow it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Literal

import numpy as np

from lexdash.arrays import Flags, Floats, Ints
from lexdash.citation import Citation
from lexdash.diversity import citations, formulas
from lexdash.diversity.batch import Batch
from lexdash.errors import InputError

LARGEST_HDD_SAMPLE = 1_000


@dataclass(frozen=True)
class Parameters:
    windows: tuple[int, ...] = (10, 50)
    """MATTR is given for each."""
    segment: int = 50
    threshold: float = 0.72
    hdd_sample: int = 42
    d_from: int = 20
    """The fewest words for which D is given."""

    def __post_init__(self) -> None:
        if not self.windows or min(*self.windows, self.segment, self.hdd_sample, self.d_from) < 2:
            raise InputError("Windows, segments and samples must be at least 2 words long.")
        if self.hdd_sample > LARGEST_HDD_SAMPLE:
            raise InputError(f"HD-D's sample can be at most {LARGEST_HDD_SAMPLE:,} words.")
        if not 0 < self.threshold < 1:
            raise InputError("MTLD's threshold must lie between 0 and 1. The usual one is 0.72.")


@dataclass(frozen=True)
class Measure:
    key: str
    short_name: str
    name: str
    meaning: str
    formula: str
    """In LaTeX."""
    citation: Citation
    compute: Callable[[Batch], Floats] = field(compare=False)
    fewest_words: int
    needs_repeat: bool = False
    interval: Literal["proportion", "log"] | None = None
    """The scale on which the interval is symmetric, for a measure that has one."""
    digits: int = 2
    lower_is_diverse: bool = False
    window: int | None = None
    caution: tuple[str, Callable[[Batch], Flags]] | None = field(default=None, compare=False)
    """A remark on a score, and the texts to which it applies."""

    def score(self, batch: Batch) -> Floats:
        with np.errstate(all="ignore"):
            scores = self.compute(batch)
        undefined = self.too_short(batch.tokens) | self.lacks_repeat(batch.tokens, batch.types)
        return np.where(undefined, np.nan, scores)

    def too_short(self, tokens: Ints) -> Flags:
        return tokens < self.fewest_words

    def lacks_repeat(self, tokens: Ints, types: Ints) -> Flags:
        return np.asarray((types == tokens) & self.needs_repeat)

    @property
    def label(self) -> str:
        """The name in words, with the usual short name where that says more."""
        return self.name if self.window else f"{self.name} ({self.short_name})"

    @property
    def fewest_words_for_finding(self) -> int:
        """A MATTR needs some windows to average before it can make a finding: 20 or 60 words."""
        return max(math.ceil(self.fewest_words * 6 / 5), self.fewest_words + 10)


def measures(parameters: Parameters) -> tuple[Measure, ...]:
    """Every measure, in the order of the columns."""
    segment, threshold, sample = parameters.segment, parameters.threshold, parameters.hdd_sample
    return (
        Measure(
            "ttr",
            "TTR",
            "Type-token ratio",
            "Different words over all words. It falls as a sample gets longer, so compare it "
            "only between samples of the same length.",
            r"\frac{V}{N}",
            citations.JOHNSON,
            formulas.ttr,
            fewest_words=1,
        ),
        *(
            Measure(
                f"mattr_{window}",
                f"MATTR-{window}",
                f"Moving-average TTR, {window} words",
                f"The share of different words in a stretch of {window}, averaged over every "
                "such stretch. It does not depend on the sample's length.",
                rf"\frac{{1}}{{N-w+1}}\sum_{{i=1}}^{{N-w+1}}\frac{{V_i}}{{w}},\quad w={window}",
                citations.COVINGTON,
                partial(formulas.mattr, window=window),
                fewest_words=window,
                interval="proportion",
                window=window,
            )
            for window in sorted(set(parameters.windows))
        ),
        Measure(
            f"msttr_{segment}",
            f"MSTTR-{segment}",
            f"Mean segmental TTR, {segment} words",
            f"The share of different words in each whole block of {segment}, averaged. Words "
            "after the last whole block are not used.",
            rf"\frac{{1}}{{k}}\sum_{{j=1}}^{{k}}\frac{{V_j}}{{w}},\quad"
            rf" k=\lfloor N/w\rfloor,\ w={segment}",
            citations.JOHNSON,
            partial(formulas.msttr, segment=segment),
            fewest_words=segment,
        ),
        Measure(
            "mtld",
            "MTLD",
            "Measure of textual lexical diversity",
            f"How many words in a row it takes, on average, for the share of different words to "
            f"drop below {threshold:g}, reading forwards and backwards.",
            r"\frac{N}{\text{whole factors}+(1-\mathrm{TTR}_\text{rest})/"
            rf"(1-{threshold:g})}}",
            citations.MCCARTHY_MTLD,
            partial(formulas.mtld, threshold=threshold),
            fewest_words=1,
            needs_repeat=True,
            interval="log",
            digits=1,
            caution=("unstable: too few repeats", partial(_has_no_whole_factor, threshold)),
        ),
        Measure(
            "hdd",
            "HD-D",
            "Hypergeometric diversity",
            f"The share of different words to expect among {sample} drawn at random from the "
            "sample.",
            r"\frac{E(n)}{n},\quad E(n)=\sum_\text{words}\left(1-\frac{\binom{N-f}{n}}"
            rf"{{\binom{{N}}{{n}}}}\right),\ n={sample}",
            citations.MCCARTHY_HDD,
            partial(formulas.hdd, sample=sample),
            fewest_words=sample,
            interval="proportion",
        ),
        Measure(
            "d",
            "D",
            "Vocabulary diversity",
            "How slowly the share of different words falls as more words are drawn. It is "
            "CLAN's VOCD without the random sampling.",
            r"\arg\min_D\sum_{n=35}^{50}\left(\frac{E(n)}{n}-\frac{D}{n}"
            r"\left(\sqrt{1+\frac{2n}{D}}-1\right)\right)^2",
            citations.MCKEE,
            formulas.d,
            fewest_words=parameters.d_from,
            needs_repeat=True,
            interval="log",
            digits=1,
            caution=("short-sample estimate", lambda b: b.tokens < formulas.VOCD_SIZES[-1]),
        ),
        Measure(
            "maas",
            "Maas a²",
            "Logarithmic TTR",
            "The type-token ratio on a logarithmic scale, which lessens the effect of length. "
            "Lower is more diverse.",
            r"\frac{\ln N-\ln V}{(\ln N)^2}",
            citations.MAAS,
            formulas.maas,
            fewest_words=2,
            digits=3,
            lower_is_diverse=True,
        ),
        Measure(
            "yule_k",
            "Yule's K",
            "Repeat rate",
            "Roughly how often, in 10,000 tries, two words drawn at random are the same word. "
            "Lower is more diverse.",
            r"10^4\,\frac{\sum f^2-N}{N^2}",
            citations.YULE,
            formulas.yule_k,
            fewest_words=1,
            digits=0,
            lower_is_diverse=True,
        ),
    )


def headline(parameters: Parameters, tokens: float) -> Measure | None:
    """The one measure that makes a finding: MATTR with the longest window that the length allows.

    With one measure, several do not give several chances of a false alarm.
    """
    windowed = [measure for measure in measures(parameters) if measure.window]
    return next((m for m in reversed(windowed) if tokens >= m.fewest_words_for_finding), None)


def fewest_words_for_finding(parameters: Parameters) -> int:
    return min(m.fewest_words_for_finding for m in measures(parameters) if m.window)


def _has_no_whole_factor(threshold: float, batch: Batch) -> Flags:
    # A text whose overall TTR is below the threshold has closed a factor in each direction.
    doubtful = batch.types >= threshold * batch.tokens
    few = batch.without(~doubtful[batch.text])
    fewest = np.minimum(
        formulas.factors(few, threshold), formulas.factors(few.reversed(), threshold)
    )
    return np.asarray(doubtful & (fewest < 1))
