"""Runs a submission in the sandbox, as the lab would run it."""

# mypy: allow-subclassing-any

import json
import tempfile
from pathlib import Path
from typing import Any

import nbformat
import nnlab_master as master
from jupyter_client.asynchronous import AsyncKernelClient
from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import AsyncKernelManager
from nbgrader import preprocessors
from traitlets import Unicode

MOST_OUTPUTS = 1000  # that are kept of a cell

# This cell heads the page of a test. If its line is not printed, none of the student's code has run.
FIRST_LINE = "nnlab: the test has started\n"
ANNOUNCER = nbformat.v4.new_code_cell(f"var _ = func() int {{ fmt.Print({json.dumps(FIRST_LINE)}); return 0 }}()")


def page(nb: Any, original: Any, running: Any) -> dict[str, Any]:
    """Returns what the kernel is told of the notebook. It has no test but the one that runs, so no error quotes one."""
    cells = [cell for cell in nb.cells if cell is running or not master.is_test(cell)]
    if master.is_test(running):
        cells.insert(0, ANNOUNCER)
    # A test may need a helper that was added after the release. At the foot it hides no name of the student's.
    present = {cell.id for cell in nb.cells}
    for cell in original.cells:
        if cell.cell_type == "code" and not master.grade_id(cell) and cell.id not in present:
            cells.append(cell)
    fields = "id", "cell_type", "source", "metadata"
    return {
        "cells": [{field: cell[field] for field in fields} for cell in cells],
        "metadata": {"nnlab": nb.metadata.get("nnlab", {})},
    }


class PageClient(AsyncKernelClient):
    """Sends the page with each cell, as the lab's extension does."""

    request_metadata: dict[str, Any]

    def execute(self, code: str, **options: Any) -> str:
        content = {"code": code, "silent": False, "user_expressions": {}, "allow_stdin": False, **options}
        request = self.session.msg("execute_request", content, metadata=self.request_metadata)
        self.shell_channel.send(request)
        return str(request["header"]["msg_id"])


class Sandbox(AsyncKernelManager):
    """Starts the kernel under bubblewrap, in a scratch folder with copies of a submission's data files."""

    submission = Unicode()

    @property
    def kernel_spec(self) -> KernelSpec:
        plan = json.loads(Path(__file__).with_name("sandbox.json").read_text(encoding="utf-8"))
        sockets = str(Path(self.connection_file).parent)
        shown = ["--bind", sockets, sockets]
        for path in Path(self.submission).iterdir():
            if path.suffix != ".ipynb":  # by now a notebook has the hidden tests in it
                shown += ["--ro-bind", str(path), f"{plan['given']}/{path.name}"]
        argv = [*plan["options"], *shown, "--", *plan["kernel"], self.connection_file]
        return KernelSpec(argv=argv, language="go", interrupt_mode="message")


class ExecuteInSandbox(preprocessors.Execute):
    """Runs a submission. A test passes only if it reaches its last line, and so not by os.Exit(0)."""

    def preprocess(self, nb: Any, resources: Any) -> tuple[Any, Any]:
        self.original = master.notebook_for(resources)
        self.printed_last = ""
        # With no network in the sandbox, the kernel is reached by Unix sockets.
        with tempfile.TemporaryDirectory(dir="/tmp") as sockets:
            self.sandbox = Sandbox(
                submission=str(Path(resources["metadata"]["path"]).resolve()),
                client_factory=PageClient,
                kernel_name="gonb",
                transport="ipc",
                ip=f"{sockets}/kernel",
                connection_file=f"{sockets}/kernel-0.json",
            )
            super().preprocess(nb, resources)
        nb.metadata.language_info.pygments_lexer = "go"  # GoNB names none, and Formgrader then takes Python's
        return nb, resources

    def create_kernel_manager(self) -> Sandbox:
        return self.sandbox

    def output(self, outs: list[Any], msg: Any, display_id: str | None, cell_index: int) -> Any:
        if msg["msg_type"] == "stream" and msg["content"]["name"] == "stdout":
            self.printed_last = (self.printed_last + msg["content"]["text"])[-1000:]
        if len(outs) >= MOST_OUTPUTS and msg["msg_type"] != "error":
            return None
        return super().output(outs, msg, display_id, cell_index)

    def preprocess_cell(self, cell: Any, resources: Any, index: int) -> tuple[Any, Any]:
        test = {}
        if master.is_test(cell):
            test = master.by_grade_id(self.original)[cell.metadata.nbgrader.grade_id].metadata.nnlab
        source = cell.source
        cell.source = test.get("program", source)
        self.printed_last = ""
        self.kc.request_metadata = {"cellId": cell.id, "page": page(self.nb, self.original, cell)}
        super().preprocess_cell(cell, resources, index)
        cell.source = source
        if "last_line" in test:
            cell.outputs = judged(cell.outputs, test["last_line"], test["last_line"] in self.printed_last)
        return cell, resources


def judged(outputs: list[Any], last_line: str, finished: bool) -> list[Any]:
    """Returns a test's outputs, with an error among them if and only if it failed."""
    started = any(FIRST_LINE in output.get("text", "") for output in outputs)
    for output in outputs:
        if output.output_type == "error" and not started:
            if output.ename == "CellTimeoutError":
                raise ValueError("a test ran out of time before it started: mark again on a less busy machine")
            output.ename = "NotStarted"
        if output.output_type == "stream":
            output.name = "stdout"  # nbgrader fails a test that writes to stderr, as a student's log.Println does
            output.text = output.text.replace(FIRST_LINE, "").replace(last_line + "\n", "")
    errors = [output for output in outputs if output.output_type == "error"]
    if not finished and not errors:
        why = "The program ended before the test did."
        errors = [nbformat.v4.new_output("error", ename="Error", evalue=why, traceback=[why])]
    # An error goes first, or it would be cut off with the end of a long output, and the test would pass.
    return errors + [output for output in outputs if output.output_type != "error" and output.get("text") != ""]
