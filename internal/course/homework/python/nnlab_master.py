"""Reads an assignment's master copy, which master.go writes: the release, with its hidden tests put back."""

import json
from pathlib import Path
from typing import Any

import nbformat
from nbgrader import utils


def folder(assignment: str) -> Path:
    path = Path(__file__).with_name("masters") / assignment
    if not path.is_dir():
        raise ValueError(f"the tests are not known yet: run `nnlab homework mark {assignment}`")
    return path


def notebooks_in(path: Path) -> dict[str, Any]:
    """Returns a folder's notebooks by their names, which lack .ipynb."""
    return {file.stem: nbformat.read(file, as_version=4) for file in sorted(path.glob("*.ipynb"))}


def notebooks(assignment: str) -> dict[str, Any]:
    return notebooks_in(folder(assignment))


def notebook_for(resources: Any) -> Any:
    """Returns the master of the notebook that a preprocessor is given."""
    return notebooks(resources["nbgrader"]["assignment"])[resources["nbgrader"]["notebook"]]


def solution_files(assignment: str) -> list[str]:
    """Returns the files of the source folder that the lecturer's solution writes."""
    names: list[str] = json.loads((folder(assignment) / "solution-files.json").read_text(encoding="utf-8"))
    return names


def grade_id(cell: Any) -> str | None:
    name: str | None = cell.get("metadata", {}).get("nbgrader", {}).get("grade_id")
    return name


def by_grade_id(nb: Any) -> dict[str, Any]:
    return {name: cell for cell in nb.cells if (name := grade_id(cell))}


def is_test(cell: Any) -> bool:
    return bool(cell.cell_type == "code" and utils.is_grade(cell) and not utils.is_solution(cell))
