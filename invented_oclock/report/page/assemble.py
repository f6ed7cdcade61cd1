"""Filling the page's template."""

from dataclasses import replace
from typing import TextIO

from invented_oclock.report.document import Section
from invented_oclock.report.page.charts import pictures
from invented_oclock.report.page.failures import collect_failures
from invented_oclock.report.page.links import Links
from invented_oclock.report.page.templates import asset, write_template
from invented_oclock.report.page.terms import Terms
from invented_oclock.report.report import Report, outline
from invented_oclock.report.sections.differences import between_conditions
from invented_oclock.report.task_report import MOST_ROWS, TaskReport

_FINDINGS = 5  # So many stand open, after every warning.


def write_page(report: Report, file: TextIO) -> None:
    document, failures = outline(report), collect_failures(report)
    links = Links(report, failures.cards)
    charts, more_charts = pictures(report, links)
    folded = [section for section in document.sections if not section.leads]
    titles = {section.title for section in document.sections}
    for section in (each for part in report.parts for each in _page_only(part)):
        folded.append(
            replace(section, title=section.title + ", in full" * (section.title in titles))
        )
    write_template(
        "page.html",
        file,
        document=document,
        folded=folded,
        most_findings=_FINDINGS + sum(len(part.warnings()) for part in report.parts),
        charts=charts,
        more_charts=more_charts,
        failures=failures,
        links=links,
        terms=Terms(report),
        colours={label: each for part in report.parts for label, each in part.colours.items()},
        script=asset("browser.js"),
    )


def _page_only(part: TaskReport) -> list[Section]:
    """Tables that the other formats give only when asked."""
    if not (tests := part.comparisons[:MOST_ROWS]):
        return part.folded()
    table = between_conditions(tests, len(part.comparisons), f"The first {MOST_ROWS}")
    return [*part.folded(), part.own(Section("comparisons", "Every pair of conditions", [table]))]
