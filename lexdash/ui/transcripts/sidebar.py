"""The settings of the Transcripts page."""

from dataclasses import replace

import streamlit as st

from lexdash.diversity import Parameters, Settings
from lexdash.diversity.measures import LARGEST_HDD_SAMPLE
from lexdash.examples import Example
from lexdash.files import Corpus, read_corpus
from lexdash.ui import cache, inputs
from lexdash.ui.state import kept
from lexdash.ui.uploads import upload
from lexdash.words import Rules, split_words
from lexdash.words.lemmas import LANGUAGES
from lexdash.words.rules import UNIT_NAMES, Convention, default_fillers

EDITS = "transcripts.edits"
_REFERENCE = "transcripts.reference"
_CONVENTIONS: dict[Convention, str] = {"lexdash": "LexDash", "clan": "CLAN"}
_TASKS = {None: "As the rules have it", True: "Each task apart", False: "All tasks together"}


def settings() -> Settings:
    with st.sidebar:
        st.subheader("Settings", anchor=False)
        chosen = counting("transcripts")
        rules = replace(chosen.rules, edits=_edits())
        with st.expander("Measures"):
            parameters = _parameters()
        with st.expander("Reference group"):
            upload(
                _REFERENCE,
                "Transcripts of other people",
                help="One speaker is then placed among them. They should have done the same task.",
            )
    return replace(chosen, rules=rules, parameters=parameters)


def holds_own_words(settings: Settings) -> bool:
    """Whether the visitor typed or uploaded anything here, which no shared cache may hold."""
    rules = settings.rules
    has_own_fillers = rules.fillers != default_fillers(rules.language)
    return bool(rules.edits or has_own_fillers or st.session_state.get(_REFERENCE))


def reference(given: inputs.Input) -> Corpus | None:
    if sources := st.session_state.get(_REFERENCE):
        return cache.for_visitor(_REFERENCE, sources)(read_corpus, sources)
    if given.example and (files := given.preset("reference")):
        return given.memo(read_corpus, given.memo(Example.sources, given.example, tuple(files)))
    return None


def counting(page: str) -> Settings:
    """The widgets that decide which words count."""
    convention = st.radio(
        "Counting rules",
        list(_CONVENTIONS),
        format_func=_CONVENTIONS.__getitem__,
        horizontal=True,
        help="LexDash ignores case and sets aside fillers, repetitions and neologisms, coded or "
        "not. CLAN counts exactly what its FREQ command counts.",
        **kept(f"{page}.convention"),
    )
    unit = st.selectbox(
        "Count",
        list(UNIT_NAMES),
        format_func=lambda unit: UNIT_NAMES[unit].capitalize(),
        help="As lemmas, *run* and *ran* are one word. Content lemmas leave out *the*, *of* and "
        "other function words.",
        **kept(f"{page}.unit"),
    )
    language = st.selectbox(
        "Language",
        list(LANGUAGES),
        format_func=LANGUAGES.__getitem__,
        help="For lemmas, fillers and the list of words that the dictionary does not know.",
        **kept(f"{page}.language"),
    )
    keep_repetitions = st.toggle(
        "Keep repetitions",
        help="Count words that are said again at once, or revised.",
        **kept(f"{page}.keep_repetitions"),
    )
    with st.expander("Fillers and codes"):
        fillers = st.text_area(
            "Fillers",
            ", ".join(default_fillers(language)),
            disabled=convention == "clan",
            help="These are not counted.",
            **kept(f"{page}.fillers.{language}"),
        )
        spoken_forms = st.toggle(
            "Count errors as spoken",
            help="In CHAT's `tat [: cat]`, count *tat* and not *cat*.",
            **kept(f"{page}.spoken_forms"),
        )
        complete_only = st.toggle(
            "Complete utterances only",
            help="In SALT, leave out utterances that are broken off or partly unintelligible.",
            **kept(f"{page}.complete_only"),
        )
        tasks_apart = st.selectbox(
            "Score CHAT tasks",
            list(_TASKS),
            format_func=_TASKS.__getitem__,
            help="LexDash's rules score each task (gem) apart, and CLAN's score them together.",
            **kept(f"{page}.tasks_apart"),
        )
    words = tuple(split_words(fillers))
    rules = Rules(
        convention, words, keep_repetitions, spoken_forms, complete_only, (), unit, language
    )
    return Settings(rules, tasks_apart=tasks_apart)


def _edits() -> tuple[tuple[str, str], ...]:
    """Changed words stay in view here, since they apply to every transcript until undone."""
    edits: dict[str, str] = st.session_state.setdefault(EDITS, {})
    for position, (word, replacement) in enumerate(edits.items()):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.text(
                f"{word} → {replacement}" if replacement else f"{word} is left out", width="stretch"
            )
            st.button("Undo", key=f"{EDITS}.{position}", on_click=edits.__delitem__, args=(word,))
    return tuple(edits.items())


def _parameters() -> Parameters:
    default = Parameters()

    def words(label: str, value: int, help: str, most: int = 10_000) -> int:
        return st.number_input(label, 2, most, value, help=help, **kept(f"transcripts.{label}"))

    short, long = default.windows
    return Parameters(
        windows=(
            words("Short MATTR window", short, "Makes the finding for short samples."),
            words("Long MATTR window", long, "Makes the finding when the sample is long enough."),
        ),
        segment=words("MSTTR segment", default.segment, "Words in each block."),
        hdd_sample=words("HD-D sample", default.hdd_sample, "Words drawn.", LARGEST_HDD_SAMPLE),
        threshold=st.number_input(
            "MTLD threshold",
            0.05,
            0.95,
            default.threshold,
            help="A factor closes when the share of different words drops below this.",
            **kept("transcripts.threshold"),
        ),
    )
