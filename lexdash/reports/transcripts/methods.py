"""The methods paragraph, which follows the settings in use."""

import lexdash
from lexdash.citation import Citation
from lexdash.diversity import Result, citations
from lexdash.diversity.formulas import VOCD_SIZES
from lexdash.diversity.measures import Measure
from lexdash.files.speech import UNLABELLED, Notation
from lexdash.phrasing import counted, listed, quoted
from lexdash.words.lemmas import LANGUAGES


def methods(
    result: Result, headline: Measure | None, comparison: str = "", *cited: Citation
) -> tuple[str, list[Citation]]:
    """The paragraph and its citations. `comparison` says how samples were compared."""
    parameters = result.settings.parameters
    scored = [f"{m.short_name} ({m.citation})" for m in result.measures]
    with_interval = [m.short_name for m in result.measures if m.interval]
    sentences = [
        f"Lexical diversity was measured with LexDash {lexdash.__version__}, following "
        f"{citations.FERGADIOTIS.narrative}.",
        _material(result),
        *counting(result),
        f"The measures were {listed(scored, most=20)}; the number after MATTR or MSTTR is its "
        "window in words.",
        f"MTLD closed a factor when TTR fell below {parameters.threshold:g}, and HD-D drew "
        f"{parameters.hdd_sample} words. D was fitted to the exact expected TTR of "
        f"{VOCD_SIZES[0]} to {VOCD_SIZES[-1]} words or, for samples of {parameters.d_from} to "
        f"{VOCD_SIZES[-1] - 1} words, of 70% to 100% of the sample.",
        f"The 95% intervals of {listed(with_interval)} come from a jackknife over ten consecutive "
        "blocks, on the log scale for MTLD and D.",
        f"{headline.short_name} was the primary measure." if headline else "",
        comparison,
    ]
    sources = [citations.FERGADIOTIS, *(m.citation for m in result.measures), *cited]
    paragraph = " ".join(filter(None, sentences))
    if str(citations.MACWHINNEY) in paragraph:
        sources.append(citations.MACWHINNEY)
    return paragraph, sources


def _material(result: Result) -> str:
    if len(result.ids) == 1:
        return ""
    tasks = [quoted(task) for task in result.tasks.unique() if task]
    in_tasks = f" in the task{'s' * (len(tasks) > 1)} {listed(tasks)}" if tasks else ""
    tokens = result.scores["tokens"]
    lengths = f"{tokens.min():,} to {tokens.max():,} words"
    return f"There were {len(tokens):,} samples{in_tasks}, of {lengths}."


def counting(result: Result) -> list[str]:
    """Sentences on which words were counted."""
    rules, samples = result.settings.rules, result.samples.items
    notations = result.samples.notations
    repetitions = "kept" if rules.keep_repetitions else "left out"
    sentences = []
    if result.samples.speakers != [UNLABELLED]:
        whose = "the chosen speakers'" if result.settings.speakers else "the participant's"
        sentences.append(f"Only {whose} turns were counted.")
    if rules.as_clan:
        sentences.append(
            f"Words were counted as CLAN's FREQ counts them ({citations.MACWHINNEY}), keeping "
            f"case and uncoded fillers; coded repetitions and revisions were {repetitions}."
        )
    else:
        fillers = f"fillers ({', '.join(rules.fillers_in_use)}), " if rules.fillers_in_use else ""
        sentences.append(
            f"Case was ignored, and {fillers}fragments, unintelligible words and transcribers' "
            "notes were left out."
        )
        if Notation.PLAIN in notations:
            sentences.append(
                f"Immediate repetitions of up to three words within a sentence were {repetitions}."
            )
        if Notation.CHAT in notations:
            sentences.append(
                f"In CHAT ({citations.MACWHINNEY}), repetitions and revisions were {repetitions}; "
                "neologisms with no known target and material marked for exclusion were left out."
            )
    if Notation.CHAT in notations:
        form = "as spoken" if rules.spoken_forms else "as their coded targets"
        sentences.append(f"Errors were counted {form}.")
    if Notation.SALT in notations:
        which = "complete, intelligible" if rules.complete_only else "all"
        sentences.append(
            f"In SALT transcripts, word roots of {which} utterances were counted and mazes were "
            f"{repetitions}."
        )
    if rules.edits:
        sentences.append(f"The analyst left out or replaced {counted(len(rules.edits), 'word')}.")
    if any(sample.task for sample in samples):
        sentences.append("Each task was scored apart.")
    return [*sentences, _unit(result)]


def _unit(result: Result) -> str:
    rules = result.settings.rules
    if rules.unit == "forms":
        return "The unit was the word form."
    has_mor = any(turn.mor for sample in result.samples.items for turn in sample.transcript.turns)
    dictionary = f"simplemma's {LANGUAGES[rules.language]} dictionary"
    source = f"the %mor tier where there was one, and else {dictionary}" if has_mor else dictionary
    unit = "lemma of each content word" if rules.unit == "content" else "lemma"
    return f"The unit was the {unit}, taken from {source}."
