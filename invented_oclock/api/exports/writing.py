"""Writing a harness's files to a folder."""

from pathlib import Path

from invented_oclock.api.exports import kaggle, lm_eval, promptfoo
from invented_oclock.api.exports.export import load_export
from invented_oclock.core.errors import BadInput
from invented_oclock.files.output import replacing
from invented_oclock.storage.suites import is_suite, suite_path

_HARNESSES = {"kaggle": kaggle.files, "lm-eval": lm_eval.files, "promptfoo": promptfoo.files}


def write_export(
    harness: str, sources: list[str], folder: Path | None, max_tokens: int | None
) -> list[Path]:
    """Returns the files written."""
    if len(sources) > 1 or not is_suite(sources[0]):
        raise BadInput(f"{', '.join(sources)}: --to {harness} takes one suite, and no replies.")
    if folder is None or str(folder) == "-":
        raise BadInput(f"--to {harness} writes a folder. Name it with -o, such as -o {harness}.")
    if folder.exists() and not folder.is_dir():
        raise BadInput(f"{folder}: this is a file, and --to {harness} writes a folder.")
    export = load_export(sources[0], max_tokens)
    texts = {folder / name: text for name, text in _HARNESSES[harness](export).items()}
    for path, text in texts.items():
        if path.exists() and path.samefile(suite_path(sources[0])):
            raise BadInput(f"{path}: this is the file being exported. Choose another for -o.")
        with replacing(path) as out:
            out.write(text)
    return list(texts)
