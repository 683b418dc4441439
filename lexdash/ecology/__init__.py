"""Written answers as an ecologist sees them: each is a habitat, and its words are the species."""

from lexdash.ecology.analysis import Result, Settings, analyse
from lexdash.ecology.detrended import dca
from lexdash.ecology.dissimilarity import Distances, bray_curtis, distances
from lexdash.ecology.distinctive import distinctive_words
from lexdash.ecology.diversity import accumulation, group_indices, indices, mean_bray_curtis
from lexdash.ecology.maps import Map, readable_dca
from lexdash.ecology.matrix import WordMatrix, word_matrix
from lexdash.ecology.ordination import Ordination, ca, pcoa
from lexdash.ecology.permutation import Dispersion, Permanova, dispersion, permanova
from lexdash.ecology.reading import read_responses
from lexdash.ecology.responses import Responses

__all__ = [
    "Dispersion",
    "Distances",
    "Map",
    "Ordination",
    "Permanova",
    "Responses",
    "Result",
    "Settings",
    "WordMatrix",
    "accumulation",
    "analyse",
    "bray_curtis",
    "ca",
    "dca",
    "dispersion",
    "distances",
    "distinctive_words",
    "group_indices",
    "indices",
    "mean_bray_curtis",
    "pcoa",
    "permanova",
    "read_responses",
    "readable_dca",
    "word_matrix",
]
