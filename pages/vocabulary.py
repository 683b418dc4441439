from dataclasses import replace

from lexdash import vocabulary
from lexdash.reports.vocabulary import report
from lexdash.reports.vocabulary.study_tabs import LEARNER_TAB
from lexdash.ui import cache, inputs, shell
from lexdash.ui.display import show, working
from lexdash.ui.vocabulary import answers, controls, design, questions
from lexdash.vocabulary.reading import SUFFIXES

shell.heading("vocabulary")
question = questions.choose()
settings = design.sidebar(question)

if question == "plan":
    settings = design.plan(settings)
    with working():
        # A plan holds nothing of the visitor's but a few numbers.
        show(report(vocabulary.analyse(settings=settings, memo=cache.for_examples())), "vocabulary")
else:
    given = inputs.choose(
        "vocabulary", lambda: questions.paste_box(question), SUFFIXES, file_by_file=True
    )
    with working():
        sheets = answers.read(given)
        settings = replace(settings, marking=answers.marking(given, sheets))
        result = vocabulary.analyse(sheets, settings, memo=given.memo)
        given, result = controls.bands(given, result)
        settings, view = controls.describe(given, result, question)
        result = replace(result, settings=settings)
        show(
            report(result, view),
            given,
            atop_tabs={LEARNER_TAB: lambda: controls.learner(given, result, view)},
        )
