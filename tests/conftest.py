import os
import subprocess
import sys
from contextlib import chdir
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import settings

from invented_oclock import cli

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Otherwise every command that a test starts compiles the package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

ROOT = Path(__file__).parent.parent


@pytest.fixture
def oclock(tmp_path, request, capsys):
    """Run the command in an empty folder, with no provider's key in its environment.

    It gets a process of its own in a heavy test, or if given `env`, `stdin` or `timeout`.
    Otherwise it runs in this one, which saves about half a second each time.
    """

    def run(*args, **process):
        clean = {key: value for key, value in os.environ.items() if not key.endswith("_API_KEY")}
        env, args = clean | {"COLUMNS": "120"} | (process.get("env") or {}), list(map(str, args))
        if process or request.node.get_closest_marker("heavy"):
            return subprocess.run(
                [sys.executable, "-m", "invented_oclock", *args],
                cwd=tmp_path,
                env=env,
                input=process.get("stdin"),
                capture_output=True,
                encoding="utf-8",
                timeout=process.get("timeout", 300),
            )
        capsys.readouterr()
        with (
            chdir(tmp_path),
            patch.dict(os.environ, env, clear=True),
            patch.object(sys, "argv", ["oclock", *args]),
            pytest.raises(SystemExit) as end,
        ):
            cli.main()
        return subprocess.CompletedProcess(args, end.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def shared():
    """Public data that is kept beside the repository, not in it."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("there is no ../shared")
    return folder
