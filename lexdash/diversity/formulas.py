"""One function for each measure, giving a score for every text of a batch.

N is a text's number of words, V its number of different words and f a word's count. What these
return for a text too short for the measure is meaningless; `measures.Measure.score` blanks it.
"""

from itertools import pairwise

import numpy as np

from lexdash.arrays import Floats, Ints
from lexdash.diversity.batch import Batch

VOCD_SIZES = range(35, 51)
_GAUSS_NEWTON_STEPS = 6


def ttr(batch: Batch) -> Floats:
    """V / N."""
    return batch.types / batch.tokens


def mattr(batch: Batch, window: int) -> Floats:
    """The mean TTR of all N − w + 1 windows of w words.

    A token adds a type to each window that holds it but not its word's previous occurrence.
    """
    first_window = np.maximum(batch.position - window, batch.previous) + 1
    last_window = np.minimum(batch.position, batch.length - window)
    types_in_windows = batch.total(np.maximum(last_window - first_window + 1, 0))
    return types_in_windows / ((batch.tokens - window + 1) * window)


def msttr(batch: Batch, segment: int) -> Floats:
    """The mean TTR of the whole segments of w words."""
    segment_start = batch.position // segment * segment
    is_new = (batch.previous < segment_start) & (segment_start + segment <= batch.length)
    return batch.total(is_new) / (batch.tokens // segment * segment)


def mtld(batch: Batch, threshold: float) -> Floats:
    """N / factors, averaged over reading forwards and backwards."""
    forwards, backwards = factors(batch, threshold), factors(batch.reversed(), threshold)
    return (batch.tokens / forwards + batch.tokens / backwards) / 2


def factors(batch: Batch, threshold: float) -> Floats:
    """How often the running TTR drops below the threshold, plus the part of the way in the rest.

    TTR falls only at a word that has occurred before, so only those are visited.
    """
    recurs = batch.previous >= 0
    positions, previous = batch.position[recurs].data, batch.previous[recurs].data
    bounds = pairwise([0, *np.cumsum(batch.tokens - batch.types).tolist()])
    totals = []
    for tokens, (first, last) in zip(batch.tokens.tolist(), bounds, strict=True):
        whole = start = repeats = 0
        for position, earlier in zip(positions[first:last], previous[first:last], strict=True):
            if earlier >= start:
                repeats += 1
                length = position - start + 1
                if (length - repeats) / length < threshold:
                    whole, start, repeats = whole + 1, position + 1, 0
        totals.append(whole + (repeats and repeats / (tokens - start) / (1 - threshold)))
    return np.array(totals, dtype=float)


def hdd(batch: Batch, sample: int) -> Floats:
    """E(n) / n, the expected TTR of n words drawn without replacement."""
    return expected_types(batch, sample, sizes=1)[:, 0] / sample


def d(batch: Batch) -> Floats:
    """The D whose curve is closest, by least squares, to E(n) / n for n = 35…50.

    A text under 50 words uses n = ⌈0.7 N⌉…N.
    """
    largest = np.minimum(batch.tokens, VOCD_SIZES[-1])[:, None]
    n = largest - np.arange(len(VOCD_SIZES))
    used = 10 * n >= 7 * largest
    n = np.maximum(n, 1)
    expected_ttr = expected_types(batch, VOCD_SIZES[-1], len(VOCD_SIZES)) / n
    exact_at_n = n * expected_ttr**2 / (2 * (1 - expected_ttr))
    fit = np.mean(exact_at_n, axis=1, where=used, keepdims=True)
    for _ in range(_GAUSS_NEWTON_STEPS):
        curve = d_curve(fit, n)
        slope = used * curve**3 * n / (2 * fit**2 * (2 - curve))
        step = (slope * (expected_ttr - curve)).sum(axis=1) / (slope**2).sum(axis=1)
        fit = fit + step[:, None]
    return np.asarray(fit[:, 0], dtype=float)


def d_curve(d: float | Floats, n: Ints) -> Floats:
    """The TTR of n words under D: (D/n)(√(1 + 2n/D) − 1), in a form that loses no digits."""
    return np.asarray(2 / (1 + np.sqrt(1 + 2 * n / d)))


def maas(batch: Batch) -> Floats:
    """a² = (ln N − ln V) / (ln N)²."""
    return np.asarray((np.log(batch.tokens) - np.log(batch.types)) / np.log(batch.tokens) ** 2)


def yule_k(batch: Batch) -> Floats:
    """10⁴ (Σf² − N) / N²."""
    text, frequency, words = batch.spectrum
    squares = np.bincount(text, words * frequency**2, len(batch.tokens))
    return 1e4 * (squares - batch.tokens) / batch.tokens**2


def expected_types(batch: Batch, largest: int, sizes: int) -> Floats:
    """E(n) = Σ over words of 1 − C(N−f, n) / C(N, n), a row for each text.

    The columns are `sizes` values of n, counting down from `largest` or from N if that is less.
    The chance of missing a word depends only on (N, f), so it is computed once for each pair.
    """
    text, frequency, words = batch.spectrum
    base = frequency.max(initial=0) + 1
    pairs, pair = np.unique(batch.tokens[text] * base + frequency, return_inverse=True)
    tokens, frequency = pairs[:, None] // base, pairs[:, None] % base
    left = np.maximum(tokens - np.arange(largest), 1)
    missed_in_n_draws = np.cumprod(np.maximum(1 - frequency / left, 0), axis=1)
    n = np.maximum(np.minimum(tokens, largest) - np.arange(sizes), 1)
    drawn = 1 - np.take_along_axis(missed_in_n_draws, n - 1, axis=1)
    columns = [np.bincount(text, words * chance[pair], len(batch.tokens)) for chance in drawn.T]
    return np.column_stack(columns).astype(float)


def window_ttrs(batch: Batch, window: int) -> Floats:
    """The TTR of each window of a single text: the terms whose mean is MATTR."""
    windows = len(batch.position) - window + 1
    enters = np.maximum(batch.position - window, batch.previous) + 1
    leaves = batch.position + 1
    change = np.bincount(enters, minlength=windows + 1)[:windows] - np.bincount(leaves)[:windows]
    return np.cumsum(change) / window
