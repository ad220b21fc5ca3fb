"""Checks what a student handed in, and puts the assignment's own cells back into it."""

# mypy: allow-subclassing-any

import copy
import json
from pathlib import Path
from typing import Any

import nbformat
import nnlab_master as master
from nbconvert.exporters import NotebookExporter
from nbgrader import preprocessors, utils


def check(folder: Path, assignment: str) -> None:
    """Raises the reason why a mark for this folder might not be what the student's work earns."""
    for path in [folder, *folder.rglob("*")]:
        if path.is_symlink():  # nbgrader would copy what it points to, which may be the answers
            raise ValueError(f"{path} is a link, which could reach your own files: remove it and mark again")

    wanted = master.notebooks(assignment)
    strays = [path for path in sorted(folder.glob("[!.]*.ipynb")) if path.stem not in wanted]
    for name, original in wanted.items():
        if not (folder / f"{name}.ipynb").exists():
            found = " or ".join(f'"{path.name}"' for path in strays)
            remedy = f"rename {found}" if found else f"put it there, or the blank one from release/{assignment}"
            raise ValueError(f"{folder} has no {name}.ipynb: {remedy}, and mark again")
        grade_ids = set(master.by_grade_id(original))
        for path in strays:
            if grade_ids and grade_ids <= grade_ids_in(path):
                raise ValueError(
                    f'{folder} has both {name}.ipynb and a copy, "{path.name}": '
                    f"keep the one that counts as {name}.ipynb, and mark again"
                )


def grade_ids_in(path: Path) -> set[str | None]:
    try:
        return {master.grade_id(cell) for cell in json.loads(path.read_bytes())["cells"]}
    except (ValueError, LookupError):  # it is no notebook, and so no copy
        return set()


def read(text: str, path: Path) -> Any:
    """Reads a notebook as people save it: perhaps with a byte order mark, and with cell ids lacking or repeated."""
    try:
        nb = json.loads(text.removeprefix("\ufeff"))
        cells = nb["cells"]
    except (ValueError, LookupError, TypeError) as error:
        raise ValueError(f"{path} is not a notebook: {error}") from None
    taken = set()
    for cell in cells:
        if not cell.get("id") or cell["id"] in taken:
            cell["id"] = nbformat.v4.new_raw_cell().id
        taken.add(cell["id"])
    nb["nbformat_minor"] = 5
    return nbformat.reads(json.dumps(nb), as_version=4)


class ReadSubmission(NotebookExporter):
    def from_file(self, file_stream: Any, resources: Any = None, **kw: Any) -> Any:
        return self.from_notebook_node(read(file_stream.read(), Path(file_stream.name)), resources, **kw)


class RestoreCells(preprocessors.NbGraderPreprocessor):
    """Gives the assignment's cells their settings, and the locked ones their text. Puts back those that are missing."""

    def preprocess(self, nb: Any, resources: Any) -> tuple[Any, Any]:
        restore(nb, master.notebook_for(resources))
        return nb, resources


def restore(nb: Any, original: Any) -> None:
    nb.metadata = original.metadata
    originals = master.by_grade_id(original)
    found = {name: find(cell, nb.cells) for name, cell in originals.items()}
    for cell in nb.cells:
        cell.metadata.pop("nbgrader", None)

    at = 0
    for name, given in originals.items():
        if found[name] is None:
            cell = replacement(given)
            # A test goes below the student's own cells, and all else above them.
            while master.is_test(given) and at < len(nb.cells) and not any(nb.cells[at] is c for c in found.values()):
                at += 1
            nb.cells.insert(at, cell)
        else:
            at = next(i for i, cell in enumerate(nb.cells) if cell is found[name])
            nb.cells[at] = restored(found[name], given)
        found[name] = nb.cells[at]
        at += 1
    note_blank_answers(nb, original)


def find(given: Any, cells: list[Any]) -> Any:
    """Returns the student's version of a cell, or None. A paste copies its grade id, and some editors drop it."""
    versions = [cell for cell in cells if master.grade_id(cell) == master.grade_id(given)]
    if not versions and not given.id.startswith("cell-"):  # such an id only tells a cell's place
        versions = [cell for cell in cells if cell.id == given.id and master.grade_id(cell) is None]
    written_in = [cell for cell in versions if utils.is_solution(given) and cell.source != given.source]
    return min(written_in or versions, key=lambda cell: cell.id != given.id, default=None)


def replacement(given: Any) -> Any:
    cell = restored(nbformat.v4.new_raw_cell(), given)
    if utils.is_solution(given):
        cell.source = ""  # a stub would hide the function that the student wrote in another cell
    return cell


def restored(submitted: Any, given: Any) -> Any:
    cell = copy.deepcopy(given)
    cell.id = submitted.id
    cell.metadata.pop("nnlab", None)
    if not utils.is_locked(given):
        cell.source = submitted.source
        if "attachments" in submitted and cell.cell_type != "code":
            cell.attachments = submitted.attachments
    return cell


def note_blank_answers(nb: Any, original: Any) -> None:
    """Lets nbgrader give 0 to an untouched answer, unless the student wrote beside it. That is for a person to read."""
    given = {cell.source for cell in original.cells}
    originals = master.by_grade_id(original)
    for i, cell in enumerate(nb.cells):
        if not utils.is_solution(cell) or cell.source != originals[cell.metadata.nbgrader.grade_id].source:
            continue
        beside = [c for c in nb.cells[max(i - 1, 0) : i + 2] if not utils.is_solution(c) and c.source.strip()]
        if all(c.source in given for c in beside):
            cell.metadata.nbgrader.checksum = utils.compute_checksum(cell)
