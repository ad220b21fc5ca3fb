"""Fits nbgrader to Go notebooks. A course's nbgrader_config.py calls configure.

Each `nnlab homework` command writes the files of this folder anew.
"""

from pathlib import Path
from typing import Any

import nnlab_internals
from nbgrader import preprocessors
from nbgrader.converters import Autograde
from nnlab_execution import ExecuteInSandbox
from nnlab_submission import ReadSubmission, RestoreCells


def configure(c: Any, folder: Path) -> None:
    c.CourseDirectory.root = str(folder)
    c.CourseDirectory.course_id = "course"
    nnlab_internals.patch_nbgrader()
    c.ExportApp.plugin_class = nnlab_internals.ExportTable

    c.Autograde.exporter_class = ReadSubmission
    c.Autograde.sanitize_preprocessors = [preprocessors.ClearOutput, RestoreCells, preprocessors.CheckCellMetadata]
    # A loop that prints without end leaves a backlog, which must cost only its own test.
    c.Execute.iopub_timeout = 60
    c.Execute.raise_on_iopub_timeout = False
    steps = Autograde.autograde_preprocessors.default()
    steps[steps.index(preprocessors.Execute)] = ExecuteInSandbox
    c.Autograde.autograde_preprocessors = steps
