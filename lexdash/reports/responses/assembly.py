"""The Report, put together from its parts."""

from functools import partial

from lexdash.ecology import Map, Result
from lexdash.phrasing import counted, quoted
from lexdash.reports.model import Attachment, Block, Chart, Report, Section
from lexdash.reports.responses import answers, comparison, wording, words
from lexdash.reports.responses.attachments import attachments
from lexdash.reports.responses.diversity import diversity_tab
from lexdash.reports.responses.map_plot import map_figure
from lexdash.reports.responses.methods import methods
from lexdash.reports.responses.scene import Scene
from lexdash.reports.responses.view import View, shown_map

DIVERSITY_TAB = "Diversity"


def report(result: Result, view: View | None = None) -> Report:
    view = view or View()
    chart = shown_map(result, view)
    paragraph, cited = methods(result, chart)
    prompt = result.question or result.responses.prompt
    slide = (
        Attachment("Slide (PowerPoint)", "slide.pptx", partial(_slide, result, chart, view))
        if chart
        else None
    )
    return Report(
        title=f"Answers to {quoted(prompt, 120)}"
        if prompt
        else counted(len(result.people), "written answer"),
        read=wording.read_line(result),
        finding=wording.finding(result, chart),
        key_figures=wording.key_figures(result),
        overview=_overview(Scene(result, chart, view)) if chart else [],
        sections=_sections(result, chart, view),
        notes=wording.notes(result, view, chart),
        problems=result.responses.problems,
        table=partial(answers.main_table, result),
        methods=paragraph,
        citations=cited,
        attachments=attachments(result, chart, slide),
    )


def _overview(scene: Scene) -> list[Block]:
    result, view = scene.result, scene.view
    lit = answers.found(result, view.search)
    select = view.select if len(scene.axes) == 2 else ""
    blocks: list[Block] = [
        Chart("Map of the answers", partial(map_figure, scene, lit), scene.caption(), select)
    ]
    if view.chosen:
        return blocks + answers.chosen_blocks(result, view.chosen, scene.colour)
    if lit is not None:
        return blocks + answers.search_blocks(result, view.search, lit, scene.colour)
    return blocks


def _sections(result: Result, chart: Map | None, view: View) -> list[Section]:
    sections = [Section("Words", partial(words.words_tab, result))]
    if result.has_groups:
        sections.append(Section("Groups", partial(comparison.groups_tab, result), on_terminal=True))
    if len(result.steps):
        sections.append(Section("Students", partial(answers.students_tab, result)))
    if set(result.roles.ideas) - {result.group} or words.coded_columns(result):
        sections.append(Section("Ideas", partial(words.ideas_tab, result)))
    if chart:
        is_asked_for = bool(result.settings.axis_shuffles)
        sections.append(Section("Axes", partial(comparison.axes_tab, result, chart), is_asked_for))
    return [
        *sections,
        Section(DIVERSITY_TAB, partial(diversity_tab, result, view.index), on_terminal=True),
        Section("Answers", partial(answers.answers_tab, result, chart)),
    ]


def _slide(result: Result, chart: Map, view: View) -> bytes:
    from lexdash.reports.responses.slide import slide

    return slide(result, chart, view)
