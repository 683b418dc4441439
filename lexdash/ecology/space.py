"""The ordination matrix with its distance, and the maps and tests that are built on the two."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy import sparse

from lexdash.arrays import Floats, Ints
from lexdash.ecology import maps, permutation
from lexdash.ecology.detrended import dca
from lexdash.ecology.dissimilarity import Distances, Metric, distances
from lexdash.ecology.maps import Map, Method
from lexdash.ecology.matrix import WordMatrix
from lexdash.ecology.ordination import pcoa
from lexdash.errors import InputError
from lexdash.progress import listening, track
from lexdash.stats import Design, permutation_p

MOST_EXACT = 10_000
MOST_IN_AXIS_TEST = 1_000
_FEWEST_ON_A_MAP = 3


@dataclass(frozen=True, eq=False)
class Space:
    matrix: WordMatrix
    metric: Metric
    sample: Ints
    """The rows between which distances are measured: all that have a word, up to a limit."""

    @classmethod
    def of(cls, matrix: WordMatrix, metric: Metric, people: Ints, most: int, seed: int) -> "Space":
        rows = np.flatnonzero(matrix.richness)
        if len(rows) > most:
            random = np.random.default_rng(seed)
            turn = random.permutation(people.max() + 1)[people[rows]]
            whole_people = rows[np.cumsum(np.bincount(turn))[turn] <= most]
            # A few people with very many answers each cannot be taken whole.
            enough = len(whole_people) > 0.9 * most
            rows = whole_people if enough else np.sort(random.choice(rows, most, replace=False))
        return cls(matrix, metric, rows)

    @property
    def is_sampled(self) -> bool:
        return bool(len(self.sample) < np.count_nonzero(self.matrix.richness))

    def distances(self) -> Distances:
        """Measured anew each time: that is quick, and a cache of them would fill the memory."""
        return distances(self.matrix.rows(self.sample), self.metric)

    def within(self, design: Design) -> Design:
        """A design of all rows as one of the sample's rows."""
        design = design.where(np.isin(design.rows, self.sample))
        return replace(design, rows=np.searchsorted(self.sample, design.rows))


def draw_map(space: Space, method: Method, downweight: bool) -> Map | str:
    """The map, or why there is none."""
    if len(space.sample) < _FEWEST_ON_A_MAP:
        return "fewer than three responses have a word left to compare"
    if space.matrix.uses.max() < 2:
        return "no two responses share a word"
    try:
        if method == "dca":
            return maps.readable_dca(space.matrix, downweight)
    except InputError as error:
        return str(error)
    chart = maps.pcoa_map(space.matrix, space.distances(), space.sample, space.metric)
    return chart if chart.ordination.axes else "all responses use the same words"


def compare(
    space: Space, design: Design, permutations: int, seed: int
) -> tuple[permutation.Permanova, permutation.Dispersion]:
    arguments = space.distances().squared, space.within(design), permutations, seed
    return permutation.compare_centres(*arguments), permutation.compare_spreads(*arguments)


def compare_pairs(space: Space, design: Design, permutations: int, seed: int) -> pd.DataFrame:
    squared = space.distances().squared
    return permutation.compare_pairs(squared, space.within(design), permutations, seed)


def compare_balanced(space: Space, design: Design, draws: int, seed: int) -> pd.DataFrame:
    squared = space.distances().squared
    return permutation.compare_balanced(squared, space.within(design), draws, 199, seed)


def axis_test(space: Space, chart: Map, downweight: bool, shuffles: int, seed: int) -> pd.DataFrame:
    """By axis: its `eigenvalue`, the mean one by `chance` when each word's counts are shuffled
    among the responses, and `p`. Of many responses, a sample is tested."""
    random = np.random.default_rng(seed)
    rows = random.permutation(np.flatnonzero(chart.fitted))[:MOST_IN_AXIS_TEST]
    matrix = space.matrix.rows(np.sort(rows)).trimmed()
    by_word = matrix.counts.tocsc()

    def eigenvalues(table: WordMatrix) -> Floats:
        table = table.rows(table.richness > 0)
        if len(table.ids) < _FEWEST_ON_A_MAP:
            return np.zeros(maps.AXES)
        with listening(lambda label, done: None):
            if chart.ordination.method == "PCoA":
                return pcoa(distances(table, space.metric), maps.AXES).eigenvalues.to_numpy()
            fitted = dca(table.rows(maps.largest_component(table)), downweight)
        return fitted.details["decorana_value"].to_numpy()

    def shuffled() -> WordMatrix:
        places = [random.choice(len(rows), count, replace=False) for count in matrix.uses]
        cells = by_word.data, np.concatenate(places), by_word.indptr
        return replace(matrix, counts=sparse.csc_array(cells, by_word.shape).tocsr())

    observed = eigenvalues(matrix)
    chance = np.array([eigenvalues(shuffled()) for _ in track(range(shuffles), "Testing axes")])
    table = {
        "eigenvalue": observed,
        "chance": chance.mean(axis=0),
        "p": list(map(permutation_p, observed, chance.T)),
    }
    return pd.DataFrame(table, chart.ordination.scores.columns).head(chart.ordination.axes)


def faithfulness(space: Space, chart: Map, axes: tuple[int, ...]) -> float:
    """Mantel's correlation between distances on the map and distances in words."""
    from scipy.spatial.distance import pdist
    from skbio import DistanceMatrix
    from skbio.stats.distance import mantel

    rows = np.flatnonzero(chart.fitted)
    rows = rows[:: -(-len(rows) // MOST_IN_AXIS_TEST)]
    in_words = distances(space.matrix.rows(rows), space.metric).to_skbio()
    on_map = pdist(chart.ordination.scores.to_numpy()[rows][:, axes])
    if not (np.ptp(on_map) and np.ptp(in_words.condensed_form())):
        return np.nan
    return float(mantel(in_words, DistanceMatrix(on_map, in_words.ids), permutations=0)[0])
