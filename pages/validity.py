from lexdash import validity
from lexdash.reports.validity import report
from lexdash.ui import inputs, shell
from lexdash.ui.display import show, working
from lexdash.ui.transcripts import loaded
from lexdash.ui.validity import controls, sidebar

shell.heading("validity")
panel = sidebar.draw()
carried = loaded.cohort()
given = inputs.choose("validity", paste=controls.paste, carried=carried.memo if carried else None)

with working():
    data, settings = controls.read(given, carried, panel)
    everyone = validity.analyse(data, settings, given.memo).everyone
    settings = sidebar.fit_to_cohort(panel, everyone, settings)
    settings = controls.repeats(given, everyone, settings)
    settings = controls.task(given, everyone, settings)
    show(report(validity.analyse(data, settings, given.memo), panel.view), given)
