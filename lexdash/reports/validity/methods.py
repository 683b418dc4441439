"""The methods paragraph, which follows the settings in use."""

import lexdash
from lexdash import diversity
from lexdash.citation import Citation
from lexdash.diversity import citations
from lexdash.phrasing import counted, listed
from lexdash.reports.transcripts.methods import counting
from lexdash.reports.validity.common import named
from lexdash.validity import Models, Result, names
from lexdash.validity.drift import Drift
from lexdash.validity.verdicts import LEAST_LOADING, NOTABLE_SHIFT
from lexdash.validity.vocd import CLAN_NEEDS

SATORRA = Citation(
    "Satorra & Bentler, 2001",
    "Satorra, A., & Bentler, P. M. (2001). A scaled difference chi-square test statistic for "
    "moment structure analysis. Psychometrika, 66(4), 507–514.",
)
ROSSEEL = Citation(
    "Rosseel, 2012",
    "Rosseel, Y. (2012). lavaan: An R package for structural equation modeling. Journal of "
    "Statistical Software, 48(2), 1–36.",
)


def methods(result: Result) -> tuple[str, list[Citation]]:
    """The paragraph and its citations."""
    sentences = [
        f"The validity of {named(result.indicators)} was examined with LexDash "
        f"{lexdash.__version__}, following {citations.FERGADIOTIS.narrative}.",
        *_scoring(result),
        *_length(result),
        *_factor_analysis(result),
        f"A measure was taken to hold up if its standardised loading reached {LEAST_LOADING} and "
        f"halving the length moved it by less than {NOTABLE_SHIFT} standard deviations.",
    ]
    if "d" in result.cohort.scores:
        sentences.append(
            f"Samples under the {CLAN_NEEDS} words that CLAN needs for D were compared with the "
            "rest by one-way ANOVA"
            + ", with p from permutations that keep each person's samples together"
            * result.chosen.has_repeats
            + "."
        )
    paragraph = " ".join(sentences)
    sources = [
        citations.MACWHINNEY,
        SATORRA,
        ROSSEEL,
        *(m.citation for m in names.MEASURES.values()),
    ]
    return paragraph, [citations.FERGADIOTIS, *(c for c in sources if str(c) in paragraph)]


def _scoring(result: Result) -> list[str]:
    if not isinstance(result.source, diversity.Result):
        return ["The scores were computed elsewhere."]
    scored = (f"{names.label(key)} ({names.MEASURES[key].citation})" for key in result.indicators)
    return [
        *counting(result.source),
        f"Samples of {names.SHORTEST} words or more were scored for {listed(scored)}. MATTR had a "
        f"window of {names.SHORTEST} words and MTLD a threshold of {names.PARAMETERS.threshold}. "
        f"D was fitted to the exact expected TTR of 35 to {CLAN_NEEDS} words or, in shorter "
        "samples, of 70% to 100% of the sample.",
    ]


def _length(result: Result) -> list[str]:
    if isinstance(drift := result.drift, Drift):
        return [
            f"To isolate the effect of length, the first {drift.lengths[0]:,} words of "
            f"{counted(drift.samples, 'transcript')} were scored whole and in equal pieces of "
            f"down to {drift.lengths[-1]} words, each transcript's pieces being averaged (on "
            "the log scale for MTLD and D)."
        ]
    if result.on_halving is None:
        return []
    return [
        "The effect of length was estimated by regressing each measure's normal scores on log "
        "length and on those of MATTR, with robust standard errors."
    ]


def _factor_analysis(result: Result) -> list[str]:
    if not isinstance(models := result.models, Models):
        return []
    settings = result.settings
    skewed = [key for key in result.indicators if key in names.SKEWED]
    sentences = {
        "Missing values of D were filled in from HD-D by an exponential curve.": result.fills_d,
        f"Logarithms were taken of {named(skewed)}.": settings.logs and bool(skewed),
        "Univariate and multivariate outliers (p < .001) were left out.": settings.drop_outliers,
        f"Two one-factor models were fitted to {counted(models.rows, 'complete row')} by maximum "
        "likelihood with robust standard errors and a scaled test statistic (MLR), computed as in "
        f"lavaan ({ROSSEEL}). Model A had uncorrelated residuals, and Model B let those of "
        f"{named(models.pair)} correlate. They were compared by the scaled difference test "
        f"({SATORRA}).": True,
        f"Standard errors and tests were clustered by person ({models.people:,} people).": (
            models.people < models.rows
        ),
    }
    return [sentence for sentence, applies in sentences.items() if applies]
