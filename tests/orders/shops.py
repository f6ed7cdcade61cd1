"""The shop of the manual, so that its example is tested too."""

import re
from pathlib import Path

MANUAL = (Path(__file__).parents[2] / "docs/reference/orders.md").read_text(encoding="utf-8")
BAKERY = re.search(r"```toml\n(.*?)```", MANUAL, re.S)[1]


def bakery_file(folder, old="", new=""):
    assert old in BAKERY
    path = folder / "shop.toml"
    path.write_text(BAKERY.replace(old, new, 1), encoding="utf-8")
    return path
