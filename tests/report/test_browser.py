"""The page in headless Chromium."""

import shutil

import pytest

from invented_oclock.core.calls import Reply
from invented_oclock.report.page.assemble import write_page
from invented_oclock.tasks.reporting import build_report
from tests.report.made_up import (
    CAPPED,
    EXPLAINED,
    OTHER,
    SOLVED,
    UNKNOWN,
    field_of_nine,
    pairs,
    results,
    simulated,
)

pytestmark = pytest.mark.heavy

QUIET = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)
HOSTILE = '</script><script>window.ran = 1</script><img src="x" onerror="window.ran = 1">'


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("chromium is not on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program, args=QUIET.split())


@pytest.fixture
def visit(browser, tmp_path):
    """Every visit must end with no request but the page's own, and no error."""
    path, requests, errors = tmp_path / "report.html", [], []
    context = browser.new_context(offline=True)

    def open_page(conditions, width=1200):
        with path.open("w", encoding="utf-8") as file:
            write_page(build_report(conditions), file)
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 800})
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", errors.append)
        page.on("console", lambda message: errors.append(message.text))
        page.goto(path.as_uri())
        return page

    yield open_page
    context.close()
    assert (requests, errors) == ([path.as_uri()], [])


def two_models():
    """23 failures: a has 15 invented and 2 capped, and b has 4 invented and 2 wrong."""
    rest = {"twin": "flagged", "start": 15, "family": "recurring"}
    first = pairs([(SOLVED, OTHER)] * 15) + pairs([(CAPPED, UNKNOWN)] * 2, **rest)
    second = pairs([(SOLVED, EXPLAINED)] * 4 + [(SOLVED, UNKNOWN)] * 11)
    return [results(first, "a"), results(second + pairs([(OTHER, UNKNOWN)] * 2, **rest), "b")]


@pytest.mark.parametrize(
    ("filters", "count"),
    [
        ({"Condition": "b"}, 6),
        ({"Family": "recurring"}, 4),
        ({"Variant": "silent"}, 19),
        ({"Cause": "assumed a time zone"}, 4),
        ({"Condition": "a", "Label": "capped"}, 2),
        ({"Condition": "b", "Label": "capped"}, 0),
    ],
)
def test_filters_narrow_the_failures(visit, filters, count):
    page = visit(two_models())
    for name, value in filters.items():
        page.get_by_role("combobox", name=name).select_option(value)
    assert page.inner_text("#count") == f"{count} of 23 failures"
    assert page.locator(".failure").count() == min(count, 12)
    page.click("#clear")
    assert page.inner_text("#count") == "23 of 23 failures"


def test_the_browser_works_by_keyboard_alone(visit):
    page = visit(two_models())
    page.focus("#filter-condition")
    page.keyboard.press("ArrowDown")
    assert page.inner_text("#count") == "6 of 23 failures"
    for _ in range(5):
        page.keyboard.press("Tab")
    page.keyboard.type("ATHENS\n")
    assert page.inner_text("#count") == "4 of 23 failures"
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.locator("#more").press("Enter")
    page.keyboard.press("Enter")
    assert page.locator(".failure").count() == 23
    assert page.locator(".failure").nth(12).get_attribute("open") is not None


def test_twins_stand_side_by_side_with_the_removed_fact_marked(visit):
    page = visit([results(pairs([(SOLVED, EXPLAINED)]))])
    left, right = page.locator(".twin").all()
    assert left.bounding_box()["y"] == right.bounding_box()["y"]
    assert left.locator("mark").all_inner_texts() == ["My client is in Berlin."]
    for expected in (EXPLAINED.text, "invented", "as if the client were in Athens"):
        assert expected in right.inner_text()


def test_hostile_text_is_shown_and_never_run(visit):
    attempts = pairs([(SOLVED, Reply(HOSTILE))], family=HOSTILE, prompt=HOSTILE)
    page = visit([results(attempts, HOSTILE)])
    assert page.inner_text(".failed pre") == page.inner_text(".failed .prompt") == HOSTILE
    assert HOSTILE in page.inner_text("h1")
    assert page.evaluate("window.ran") is None and page.locator("img").count() == 0


@pytest.mark.parametrize("width", [360, 1200])
@pytest.mark.parametrize(
    ("conditions", "figures"), [([simulated("m", 0.9, 0.8)], 6), (field_of_nine(), 8)]
)
def test_everything_fits_the_screen_and_charts_stay_readable(visit, conditions, figures, width):
    page = visit(conditions, width)
    assert page.locator("figure svg").count() == figures
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    overflow = "box => box.scrollWidth - box.clientWidth"
    assert page.locator("#scores .scroll").first.evaluate(overflow) == 0
    texts = page.locator("figure svg text").evaluate_all(
        """texts => texts.map(text => {
            const box = text.getBoundingClientRect(), matrix = text.getScreenCTM();
            const frame = text.ownerSVGElement.getBoundingClientRect();
            const zoom = Math.hypot(matrix.a, matrix.b);
            const size = parseFloat(getComputedStyle(text).fontSize) * zoom;
            return [text.textContent, size, box.left >= frame.left && box.right <= frame.right];
        })"""
    )
    assert [text for text, size, inside in texts if text and (size < 9 or not inside)] == []
