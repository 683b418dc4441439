import streamlit as st

from lexdash import ecology
from lexdash.reports.responses import report
from lexdash.reports.responses.assembly import DIVERSITY_TAB
from lexdash.ui import inputs, shell
from lexdash.ui.display import show, working
from lexdash.ui.responses import controls, sidebar

shell.heading("responses")
settings = sidebar.settings()
given = inputs.choose("responses", paste=controls.paste)
if sidebar.holds_own_words(settings):
    given = given.for_visitor()

with working():
    responses = controls.read(given)
    choices = st.container(horizontal=True, vertical_alignment="bottom")
    settings = sidebar.for_input(settings, responses)
    settings = controls.choose_columns(given, responses, settings, choices)
    result = ecology.analyse(responses, settings, given.memo)
    answer = st.container()
    shown = report(result, controls.view(given, result))
    controls.offer_slide(choices, shown)
    show(shown, given, in_tabs={DIVERSITY_TAB: controls.choose_index}, answer_in=answer)
