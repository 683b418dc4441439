"""The methods paragraph, which follows the settings in use."""

import lexdash
from lexdash.citation import Citation
from lexdash.diversity.citations import COVINGTON, MCCARTHY_MTLD
from lexdash.phrasing import counted, listed, quoted
from lexdash.reports.russian.common import is_published
from lexdash.russian import FEATURES, Aside, Result
from lexdash.russian.citations import KUPRIYANOV, OBORNEVA, SOLOVYEV

CITED = [KUPRIYANOV, SOLOVYEV, OBORNEVA, COVINGTON, MCCARTHY_MTLD]


def methods(result: Result, training: str = "") -> tuple[str, list[Citation]]:
    """The paragraph and its citations. `training` stands in for how subjects were assigned."""
    settings = result.settings
    left_out = [f"{kind}s" for kind in Aside if kind not in settings.restore]
    restored_lines = len(settings.restore - set(Aside))
    sentences = [
        f"Texts were profiled with LexDash {lexdash.__version__}, using the features of an earlier "
        f"study of textbooks ({KUPRIYANOV}).",
        "Stress marks were removed, Latin look-alike letters replaced, and hard-wrapped lines and "
        "hyphenated words re-joined.",
        f"{listed(left_out).capitalize()} were left out." if left_out else "",
        f"The analyst restored {counted(restored_lines, 'line')}." if restored_lines else "",
        "Sentences were found with razdel, with added rules for units and letter names, and words "
        "were tagged in context with rumorph.",
        f"Texts were cut at sentence ends into passages of about "
        f"{settings.passage_length:,} words.",
        f"The reading grade was 0.36 × words per sentence + 5.76 × syllables per word − 11.97 "
        f"({SOLOVYEV}), with a second grade for fiction ({OBORNEVA}).",
        "An overlap was the share of sentence pairs with a noun form, or the lemma of a noun or "
        "pronoun, in common.",
        f"Lexical diversity was given as TTR, MATTR ({COVINGTON}) and MTLD ({MCCARTHY_MTLD}).",
        f"Abstractness was the mean rating of the nouns found in {settings.ratings.name}.",
        training or _classification(result),
    ]
    return " ".join(filter(None, sentences)), CITED


def _classification(result: Result) -> str:
    model = result.settings.model
    whose = "the study's" if is_published(model) else f"the profiler {quoted(model.name)} and its"
    return (
        f"Subjects were assigned by {whose} linear classification functions of "
        f"{listed((FEATURES[key].in_sentence for key in model.features), 30)}. A passage got none "
        f"if it had under {model.fewest_words:,} words, or a feature more than three standard "
        "deviations beyond every subject's mean."
    )
