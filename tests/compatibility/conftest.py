import shutil
from pathlib import Path

import pytest


@pytest.fixture
def release(tmp_path, monkeypatch):
    """A copy of the first release's files, in the folder where commands run."""
    shutil.copytree(Path(__file__).with_name("release_1"), tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def releases(release):
    """With those of the second release too."""
    shutil.copytree(Path(__file__).with_name("release_2"), release, dirs_exist_ok=True)
    return release
