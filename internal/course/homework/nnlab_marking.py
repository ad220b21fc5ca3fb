"""Fits nbgrader to Go notebooks. Each `nnlab homework` command writes this file anew."""

# mypy: allow-subclassing-any

import json
import logging
import re
import secrets
import sys
import tempfile
import warnings
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import AsyncKernelManager
from nbgrader import preprocessors, utils
from nbgrader.converters import Autograde, GenerateFeedback
from nbgrader.coursedir import CourseDirectory
from traitlets import Unicode

Passed = tuple[Any, Any]  # a notebook and nbconvert's resources

MOST_OUTPUTS = 1000  # that are kept of a cell


def configure(c: Any, folder: Path) -> None:
    c.CourseDirectory.root = str(folder)
    c.CourseDirectory.course_id = "course"
    c.ClearSolutions.code_stub = {"go": '// Your code here.\npanic("not written yet")'}

    for app in "GenerateAssignmentApp", "AutogradeApp", "GenerateFeedbackApp":
        logging.getLogger(app).addFilter(is_news)
    warnings.filterwarnings("ignore", module="nbgrader.api")  # SQLAlchemy's remarks on nbgrader's own code

    sanitize = Autograde.sanitize_preprocessors.default()
    sanitize.insert(sanitize.index(preprocessors.OverwriteCells), RestoreCells)
    c.Autograde.sanitize_preprocessors = [RefuseLinks, *sanitize]
    # A loop that prints without end leaves a backlog, which must cost only its own test.
    c.Execute.iopub_timeout, c.Execute.raise_on_iopub_timeout = 60, False
    run = Autograde.autograde_preprocessors.default()
    run[run.index(preprocessors.Execute)] = ExecuteInSandbox
    c.Autograde.autograde_preprocessors = run
    c.GenerateFeedback.preprocessors = [
        *GenerateFeedback.preprocessors.default(),
        HideTestLines,
        preprocessors.ClearHiddenTests,
        preprocessors.ClearMarkScheme,
    ]


def is_news(record: logging.LogRecord) -> bool:
    """Cuts a traceback to its cause, and drops the warnings of every run. --debug shows all."""
    if "--debug" in sys.argv:
        return True
    if str(record.msg).startswith("Traceback"):
        record.msg = re.findall(r"^\w.*", str(record.msg), re.MULTILINE)[-1]
    usual = "Attribute 'checksum'", "Removing existing", "Config option `display_data_priority`"
    return not record.getMessage().startswith(usual)


def grade_id(cell: Any) -> str | None:
    name: str | None = cell.metadata.get("nbgrader", {}).get("grade_id")
    return name


class RefuseLinks(preprocessors.NbGraderPreprocessor):
    """nbgrader copies what a link points to, which may be the answers."""

    def preprocess(self, nb: Any, resources: Any) -> Passed:
        folder = Path(resources["metadata"]["path"])
        for path in [folder, *folder.rglob("*")]:
            if path.is_symlink():
                raise ValueError(f"{path} is a link, which could reach your own files: remove it and mark again")
        return nb, resources


class RestoreCells(preprocessors.NbGraderPreprocessor):
    """Puts back the cells that a student deleted, and the metadata of all. nbgrader then restores their text.

    Its own add_missing_cells writes a Python comment into the cell, and keeps a tag such as skip-execution.
    """

    def preprocess(self, nb: Any, resources: Any) -> Passed:
        names, course = resources["nbgrader"], CourseDirectory(config=self.config)
        release = course.format_path(course.release_directory, ".", names["assignment"])
        released = nbformat.read(Path(release, names["notebook"] + ".ipynb"), as_version=4)
        originals = {grade_id(cell): cell for cell in released.cells if grade_id(cell)}
        for cell in nb.cells:
            if grade_id(cell) in originals:
                cell.metadata = originals[grade_id(cell)].metadata
            else:
                cell.metadata.pop("nbgrader", None)
        at = 0
        for name, original in originals.items():
            present = [grade_id(cell) for cell in nb.cells]
            if name in present:
                at = present.index(name) + 1
                continue
            # A stub goes above the student's own cells, so that their code outranks it. A test goes below them.
            while utils.is_grade(original) and at < len(present) and present[at] is None:
                at += 1
            nb.cells.insert(at, original)
            at += 1
        nb.nbformat_minor = released.nbformat_minor
        return nb, resources


class Sandbox(AsyncKernelManager):
    """Starts the kernel under bubblewrap, in a scratch folder that shows a submission's data files."""

    submission = Unicode()

    @property
    def kernel_spec(self) -> KernelSpec:
        plan = json.loads(Path(__file__).with_name("sandbox.json").read_text(encoding="utf-8"))
        sockets = str(Path(self.connection_file).parent)
        shown = ["--bind", sockets, sockets]
        for path in Path(self.submission).iterdir():
            if path.suffix != ".ipynb":  # by now a notebook has the hidden tests in it
                shown += ["--ro-bind", str(path), f"{plan['folder']}/{path.name}"]
        argv = [*plan["walls"], *shown, "--", *plan["kernel"], self.connection_file]
        return KernelSpec(argv=argv, language="go", interrupt_mode="message")


class ExecuteInSandbox(preprocessors.Execute):
    """Runs a submission. A test passes only if it reaches its last line, and so not by os.Exit(0)."""

    def preprocess(self, nb: Any, resources: Any) -> Passed:
        self.end_mark, self.printed_last = secrets.token_hex(), ""
        # With no network in the sandbox, the kernel is reached by Unix sockets.
        with tempfile.TemporaryDirectory(dir="/tmp") as sockets:
            self.sandbox = Sandbox(
                submission=str(Path(resources["metadata"]["path"]).resolve()),
                kernel_name="gonb",
                transport="ipc",
                ip=f"{sockets}/kernel",
                connection_file=f"{sockets}/kernel-0.json",
            )
            passed: Passed = super().preprocess(nb, resources)
        return passed

    def create_kernel_manager(self) -> Sandbox:
        return self.sandbox

    def output(self, outs: list[Any], msg: Any, display_id: str | None, cell_index: int) -> Any:
        if msg["msg_type"] == "stream" and msg["content"]["name"] == "stdout":
            self.printed_last = (self.printed_last + msg["content"]["text"])[-1000:]
        if len(outs) >= MOST_OUTPUTS and msg["msg_type"] != "error":
            return None
        return super().output(outs, msg, display_id, cell_index)

    def preprocess_cell(self, cell: Any, resources: Any, index: int) -> Passed:
        source, self.printed_last = cell.source, ""
        is_test = cell.cell_type == "code" and utils.is_grade(cell) and not utils.is_solution(cell)
        if not is_test or not re.search(r"^%%(\s|$)", source, re.MULTILINE):
            passed: Passed = super().preprocess_cell(cell, resources, index)
            return passed
        cell.source += f'\nfmt.Println("{self.end_mark}")'
        super().preprocess_cell(cell, resources, index)
        cell.source = source

        streams = [output for output in cell.outputs if output.output_type == "stream"]
        for stream in streams:
            # nbgrader fails a test that writes to stderr, as a student's log.Println does.
            stream.name, stream.text = "stdout", stream.text.replace(self.end_mark + "\n", "")
        errors = [output for output in cell.outputs if output.output_type == "error"]
        if self.end_mark not in self.printed_last and not errors:
            why = "The program ended before the test did."
            errors = [nbformat.v4.new_output("error", ename="Error", evalue=why, traceback=[why])]
        # An error goes first, or it would be cut off with the end of a long output, and the test would pass.
        shown = [output for output in cell.outputs if output.output_type != "error" and output.get("text") != ""]
        cell.outputs = errors + shown
        return cell, resources


class HideTestLines(preprocessors.NbGraderPreprocessor):
    """Keeps the cause of a hidden test's failure for the feedback, and nothing that could quote the test."""

    def preprocess_cell(self, cell: Any, resources: Any, index: int) -> Passed:
        if cell.cell_type == "code" and "BEGIN HIDDEN TESTS" in cell.source:
            cell.outputs = [output for output in cell.outputs if output.output_type == "error"]
            for error in cell.outputs:
                error.traceback = [error.evalue] if error.evalue else error.traceback
        return cell, resources
