"""What nnlab asks of nbgrader that its commands cannot do. It runs in the course's folder:

record ASSIGNMENT FOLDER       note in the gradebook the cells of the master copy in FOLDER
try ASSIGNMENT                 fail unless the lecturer's solution passes every test in the sandbox
forget ASSIGNMENT STUDENT...   empty the scores that tests gave
list                           print every student's result in every assignment, as JSON
"""

import json
import sys
import warnings
from pathlib import Path
from typing import Any

import nbformat
import nnlab_gradebook
import nnlab_master as master
from nbgrader import utils
from nbgrader.api import Gradebook
from nbgrader.coursedir import CourseDirectory
from nbgrader.nbgraderformat import MetadataValidator
from nnlab_execution import ExecuteInSandbox
from nnlab_submission import read, restore
from traitlets.config.loader import PyFileConfigLoader


def check_settings(folder: Path) -> None:
    for name, nb in master.notebooks_in(folder).items():
        try:
            MetadataValidator().validate_nb(nb)
        except nbformat.ValidationError as error:
            raise ValueError(f"{name}.ipynb: nbgrader refuses a cell's settings: {error.message}") from None


def try_solution(config: Any, folder: Path, assignment: str) -> None:
    for name, original in master.notebooks(assignment).items():
        path = folder / f"{name}.ipynb"
        nb = read(path.read_text(encoding="utf-8"), path)
        restore(nb, original)
        resources = {"metadata": {"path": str(folder)}, "nbgrader": {"assignment": assignment, "notebook": name}}
        ExecuteInSandbox(config=config).preprocess(nb, resources)
        for cell in filter(master.is_test, nb.cells):
            if utils.has_failed(cell):
                said = "\n".join(line for output in cell.outputs for line in output.get("traceback", []))
                raise ValueError(
                    f'{path}: your own solution fails the test "{master.grade_id(cell)}" in the sandbox, so nobody is '
                    f"marked. It has the library that nnlab carries, and the files of that folder alone.\n{said}"
                )


def main(verb: str, *args: str) -> None:
    warnings.simplefilter("ignore")  # what is printed to stderr becomes nnlab's error
    config = PyFileConfigLoader("nbgrader_config.py").load_config()
    course = CourseDirectory(config=config)
    with Gradebook(course.db_url, course.course_id) as book:
        if verb == "record":
            check_settings(Path(args[1]))
            nnlab_gradebook.record(book, args[0], master.notebooks_in(Path(args[1])))
        elif verb == "try":
            try_solution(config, Path(course.root, course.source_directory, args[0]), args[0])
        elif verb == "forget":
            nnlab_gradebook.forget(book, args[0], list(args[1:]))
        else:
            results = nnlab_gradebook.results(book, Path(course.root, course.submitted_directory))
            json.dump(results, sys.stdout, default=str)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except ValueError as error:
        sys.exit(str(error))
