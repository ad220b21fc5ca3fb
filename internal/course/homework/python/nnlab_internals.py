"""The one place that changes nbgrader from within, where it has no setting for what nnlab needs.

internal/base/tools/homework.go caps the versions. RELIED_ON lists each method that nnlab replaces or
overrides, here or in a subclass, so that a change in one stops every command and gives no wrong mark.
"""

# mypy: allow-subclassing-any

import inspect
import logging
import re
import shutil
import subprocess
import sys
import warnings
from pathlib import Path
from typing import Any

import nnlab_gradebook
import nnlab_master
import nnlab_submission
from jupyter_client import KernelClient
from nbconvert.exporters import NotebookExporter
from nbgrader.api import Gradebook
from nbgrader.converters import (
    Autograde,
    GenerateAssignment,
    GenerateFeedback,
    NbGraderException,
)
from nbgrader.plugins import ExportPlugin
from nbgrader.preprocessors import Execute

RELIED_ON: list[tuple[Any, str, list[str]]] = [
    (Autograde, "init_notebooks", ["self"]),
    (Autograde, "init_assignment", ["self", "assignment_id", "student_id"]),
    (GenerateAssignment, "start", ["self"]),
    (GenerateFeedback, "start", ["self"]),
    (NotebookExporter, "from_file", ["self", "file_stream", "resources"]),
    (Execute, "create_kernel_manager", ["self"]),
    (Execute, "output", ["self", "outs", "msg", "display_id", "cell_index"]),
    (KernelClient, "execute", ["self", "code"]),
]


def check_methods() -> None:
    for owner, name, parameters in RELIED_ON:
        method = getattr(owner, name, None)
        if method is None or list(inspect.signature(method).parameters)[: len(parameters)] != parameters:
            raise RuntimeError(f"{owner.__name__}.{name} is not what nnlab was written for")


check_methods()
nbgrader_init_assignment = Autograde.init_assignment


def patch_nbgrader() -> None:
    """Has Formgrader's buttons and nbgrader's own commands give what nnlab's commands give."""
    Autograde.init_notebooks = init_notebooks
    Autograde.init_assignment = init_assignment
    # nbgrader's own would hand out all that it does not know to hide, and every file of the source folder.
    GenerateAssignment.start = lambda self: nnlab(self, "release", self.coursedir.assignment_id)
    GenerateFeedback.start = lambda self: nnlab(self, "report", self.coursedir.assignment_id)
    logging.getLogger("AutogradeApp").addFilter(shorten_log)
    warnings.filterwarnings("ignore", module="nbgrader.api")  # SQLAlchemy's remarks on nbgrader's own code


def init_notebooks(self: Any) -> None:
    """Finds the submissions. nbgrader would take a folder's name for a pattern, and so miss "Ann [late]"."""
    course = self.coursedir
    self.assignments = {}
    for student in Path(course.root, course.submitted_directory).glob("[!.]*"):
        folder = student / course.assignment_id
        if course.student_id in ("*", student.name) and folder.is_dir():
            self.assignments[str(folder)] = [str(path) for path in folder.glob(f"{course.notebook_id}.ipynb")]
    if not self.assignments:
        self.log.error("There is no submission of %s", course.assignment_id)
        raise NbGraderException


def init_assignment(self: Any, assignment_id: str, student_id: str) -> None:
    """Readies one submission for marking."""
    course = self.coursedir
    with Gradebook(course.db_url, course.course_id) as book:
        nnlab_gradebook.forget(book, assignment_id, [student_id])
    nnlab_submission.check(Path(course.root, course.submitted_directory, student_id, assignment_id), assignment_id)
    # A model that the lecturer's solution saved would pass the tests for everyone.
    excluded = {*self.exclude_overwriting.get(assignment_id, []), *nnlab_master.solution_files(assignment_id)}
    self.exclude_overwriting[assignment_id] = list(excluded)
    nbgrader_init_assignment(self, assignment_id, student_id)


def nnlab(caller: Any, *args: str) -> None:
    """Runs `nnlab homework`, and logs what it prints."""
    here = Path(__file__).parent
    command = [(here / "nnlab-path").read_text(encoding="utf-8"), "homework", *args]
    done = subprocess.run(command, cwd=here, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)
    caller.log.log(logging.ERROR if done.returncode else logging.INFO, "%s", done.stdout.strip())
    if done.returncode:
        raise NbGraderException(f"nnlab homework {args[0]} failed")


class ExportTable(ExportPlugin):
    """Exports marks.csv. nbgrader's own table quotes nothing, and has 0 for work that is not marked."""

    def export(self, gradebook: Any) -> None:
        if self.student or self.assignment:
            sys.exit("The table has every student and assignment: leave out --student and --assignment.")
        nnlab(self, "report")
        table, target = Path(__file__).parents[1] / "marks.csv", Path(self.to or "grades.csv")
        if target.resolve() != table.resolve():
            shutil.copyfile(table, target)


def shorten_log(record: logging.LogRecord) -> bool:
    """Cuts a traceback to its cause, and drops the lines that say nothing more. --debug shows all."""
    if "--debug" in sys.argv:
        return True
    if str(record.msg).startswith("Traceback"):
        record.msg = re.findall(r"^\w.*", str(record.msg), re.MULTILINE)[-1].removeprefix("ValueError: ")
    usual = "Removing existing", "Removing failed", "There was an error processing assignment '", "Please see the"
    return not record.getMessage().startswith(usual)
