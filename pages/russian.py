import streamlit as st

from lexdash import russian
from lexdash.reports.russian import report, training_report
from lexdash.reports.russian.evidence import LEFT_OUT_TAB
from lexdash.ui import inputs, shell
from lexdash.ui.display import show, working
from lexdash.ui.russian import controls, sidebar, training

shell.heading("russian")
settings, plan = sidebar.draw()
given = inputs.choose("russian", paste=controls.paste)
if sidebar.has_own_files():
    given = given.for_visitor()

with working():
    corpus = inputs.corpus(given)
    row = st.container(horizontal=True, vertical_alignment="bottom")
    task = controls.task(given, row)
    settings = controls.with_restored_lines(given, sidebar.with_own_files(settings))
    result = russian.analyse(corpus, settings, given.memo)
    if task == controls.TRAIN:
        show(training_report(training.train(given, result, plan, row)), given)
    else:
        view = controls.view(given, result, row)
        show(
            report(result, view),
            given,
            in_tabs={LEFT_OUT_TAB: lambda: controls.restore_lines(given, result, view)},
        )
