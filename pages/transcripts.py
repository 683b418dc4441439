from lexdash import diversity
from lexdash.reports.transcripts import report
from lexdash.reports.transcripts.single import COUNTED_TAB
from lexdash.ui import inputs, shell
from lexdash.ui.display import show, working
from lexdash.ui.transcripts import controls, loaded, sidebar

shell.heading("transcripts")
settings = sidebar.settings()
loaded.remember(None)
given = inputs.choose("transcripts", paste=controls.paste)
if sidebar.holds_own_words(settings):
    given = given.for_visitor()

with working():
    corpus = inputs.corpus(given)
    settings = controls.ask_speaker(given, corpus, settings)
    settings = controls.person(given, corpus, settings)
    result = diversity.analyse(corpus, settings, sidebar.reference(given), given.memo)
    loaded.remember(result)
    view = controls.view(given, result)
    show(
        report(result, view),
        given,
        in_tabs={COUNTED_TAB: lambda: controls.edit_words(result, view)},
    )
