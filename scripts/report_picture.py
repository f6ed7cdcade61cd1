"""Take docs/report.png, for the README: the top of the page on the real replies in examples/."""

import shutil
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parent.parent
WIDTH = 1100


def main() -> None:
    with TemporaryDirectory() as folder, sync_playwright() as driver:
        report, replies = Path(folder, "report.html"), ROOT / "examples/ladder-replies.jsonl"
        command = [sys.executable, "-m", "invented_oclock", "report", replies, "-o", report]
        subprocess.run(command, check=True)
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": WIDTH, "height": 800})
        page.goto(report.as_uri())
        bottom = page.locator(".charts").first.evaluate("e => e.getBoundingClientRect().bottom")
        top = {"x": 0, "y": 0, "width": WIDTH, "height": bottom}
        picture = Image.open(BytesIO(page.screenshot(full_page=True, clip=top)))
    picture.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE).save(
        ROOT / "docs/report.png", optimize=True
    )


if __name__ == "__main__":
    main()
