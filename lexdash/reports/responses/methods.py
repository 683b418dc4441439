"""The methods paragraph, which says what was really done, and its sources."""

from lexdash import __version__
from lexdash.citation import Citation
from lexdash.ecology import Map, Result
from lexdash.ecology.dissimilarity import METRICS
from lexdash.phrasing import counted
from lexdash.reports import groups
from lexdash.words.stems import LANGUAGES

SHIRODA = Citation(
    "Shiroda et al., 2023",
    "Shiroda, M., Fleming, M. P., & Haudek, K. C. (2023). Ecological diversity methods improve "
    "quantitative examination of student language in short constructed responses in STEM. "
    "Frontiers in Education, 8, 989836. doi:10.3389/feduc.2023.989836",
)
HILL = Citation("Hill & Gauch, 1980", "Hill & Gauch (1980). Vegetatio, 42, 47–58.")
OKSANEN = Citation(
    "Oksanen & Minchin, 1997",
    "Oksanen & Minchin (1997). Journal of Vegetation Science, 8, 447–454.",
)


def methods(result: Result, chart: Map | None) -> tuple[str, list[Citation]]:
    is_dca = chart is not None and chart.ordination.method == "DCA"
    sentences = [
        f"Responses were analysed with LexDash {__version__} by methods from ecology ({SHIRODA}).",
        *_words(result),
        *([_map(result, chart)] if chart else []),
        *(_tests(result) if result.has_groups and not result.permanova.untestable else []),
    ]
    return " ".join(sentences), [SHIRODA, *([HILL, OKSANEN] if is_dca else [])]


def _words(result: Result) -> list[str]:
    trimming, language = result.trimming, LANGUAGES[result.words.language]
    units = {
        "stems": f"Words were reduced to their {language} Snowball stems.",
        "lemmas": f"Words were reduced to their lemmas by simplemma's {language} dictionary.",
        "forms": "Words were counted as spelled, ignoring case.",
    }
    left_out = [counted(len(trimming.stop_words), "stop word")] * bool(trimming.stop_words)
    if trimming.min_responses > 1:
        left_out.append(f"words in fewer than {trimming.min_responses} responses")
    cells = "presence or absence" if trimming.presence else "counts"
    return [
        "A ready word matrix was used." if result.responses.counts else units[result.words.unit],
        f"Diversity indices use all {len(result.words.words):,} words and natural logarithms; β "
        "uses each group's own γ, and is rarefied to the smallest group for comparison.",
        f"Ordination and group tests use the {cells} of {counted(len(result.matrix.words), 'word')}"
        + (f", leaving out {' and '.join(left_out)}." if left_out else "."),
    ]


def _map(result: Result, chart: Map) -> str:
    ellipses = "Ellipses are 95% regions of a multivariate t distribution."
    if chart.ordination.method == "PCoA":
        sample = (
            f" of a random {len(result.space.sample):,} responses, with the rest added by "
            "Gower's formula"
        )
        return (
            f"The map is a principal coordinates analysis of {METRICS[result.settings.metric]} "
            f"distances{sample * result.space.is_sampled}; shares of variation are of the "
            f"trace. {ellipses}"
        )
    weights = "rare words down-weighted" if result.settings.downweight else "no down-weighting"
    later = int((chart.placed & ~chart.fitted).sum())
    return (
        f"The map is a detrended correspondence analysis ({HILL}; {OKSANEN}) with 26 segments, "
        f"four cycles of rescaling and {weights}, fitted to "
        f"{counted(int(chart.fitted.sum()), 'response')}"
        + (
            f"; {later:,} one-word, unconnected or outlying ones were placed afterwards by "
            "weighted averaging"
            if later
            else ""
        )
        + f". {ellipses}"
    )


def _tests(result: Result) -> list[str]:
    settings, repeats = result.settings, result.design.has_repeats
    kept = ", which kept each student's responses together" * repeats
    effect = ", each divided by its design effect" * repeats
    return [
        f"Groups were compared in wording by PERMANOVA on {METRICS[settings.metric]} distances "
        f"between {counted(len(result.permanova.design.rows), 'response')}, with Holm's correction "
        "for pairs, and in dispersion by the F of distances to group centroids, found anew in each "
        f"of {settings.permutations:,} permutations (seed {settings.seed}){kept}.",
        f"Distinctive words were found by chi-square tests of occurrence{effect}, with a "
        "false-discovery correction and a permutation test of the most extreme word.",
        groups.method(result.index_tests["richness"]).replace("Groups were", "Indices were", 1),
    ]
