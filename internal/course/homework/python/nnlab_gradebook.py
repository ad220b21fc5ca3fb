"""Keeps nbgrader's gradebook in step with the assignments, and reads the results from it."""

import json
from pathlib import Path
from typing import Any

import nnlab_master as master
from nbgrader import api, utils


def record(book: Any, name: str, notebooks: dict[str, Any]) -> None:
    """Does what nbgrader's generate_assignment does, and also when there are submissions, which that refuses."""
    assignment = book.update_or_create_assignment(name)
    gone = [cell for old in assignment.notebooks for cell in cells_gone(old, notebooks.get(old.name))]
    refuse_to_lose_hand_marks(gone)
    tests_before = tests_of(assignment)

    for cell in gone:
        for row in [*getattr(cell, "grades", []), *getattr(cell, "comments", []), cell]:
            book.db.delete(row)
    book.db.commit()
    for old in [notebook.name for notebook in assignment.notebooks if notebook.name not in notebooks]:
        book.remove_notebook(old, name)
    for title, nb in notebooks.items():
        book.update_or_create_notebook(title, name, kernelspec=json.dumps(nb.metadata.get("kernelspec", {})))
        for grade_id, cell in master.by_grade_id(nb).items():
            record_cell(book, (grade_id, title, name), cell)
    for submission in assignment.submissions:
        add_missing_rows(book, submission)
    if tests_of(assignment) != tests_before:
        forget(book, name, [submission.student.id for submission in assignment.submissions])


def cells_gone(recorded: Any, nb: Any) -> list[Any]:
    """Returns the gradebook's cells that the notebook, which may be None, no longer has in that role."""
    cells = master.by_grade_id(nb) if nb else {}
    roles = [
        (recorded.grade_cells, utils.is_grade),
        (recorded.solution_cells, utils.is_solution),
        (recorded.task_cells, utils.is_task),
        (recorded.source_cells, bool),
    ]
    return [row for rows, has_role in roles for row in rows if row.name not in cells or not has_role(cells[row.name])]


def refuse_to_lose_hand_marks(cells: list[Any]) -> None:
    for cell in cells:
        rows = [g for g in getattr(cell, "grades", []) if g.manual_score is not None or g.extra_credit]
        rows += [comment for comment in getattr(cell, "comments", []) if comment.manual_comment]
        if rows:
            students = "; ".join(sorted({row.student.id for row in rows}))
            raise ValueError(
                f'{cell.notebook.name}.ipynb no longer has the cell "{cell.name}", where you gave marks or comments '
                f"by hand to {students}: put it back, or first clear those in Formgrader"
            )


def tests_of(assignment: Any) -> set[tuple[str, str, Any]]:
    """Returns all that the gradebook knows of what decides a test's score."""
    facts = set()
    for notebook in assignment.notebooks:
        locked_code = [cell for cell in notebook.source_cells if cell.locked and cell.cell_type == "code"]
        facts |= {(notebook.name, cell.name, cell.source) for cell in locked_code}
        facts |= {(notebook.name, cell.name, cell.max_score) for cell in notebook.grade_cells}
    return facts


def record_cell(book: Any, key: tuple[str, str, str], cell: Any) -> None:
    points = cell.metadata.nbgrader.get("points")
    if utils.is_grade(cell):
        book.update_or_create_grade_cell(*key, max_score=float(points), cell_type=cell.cell_type)
    if utils.is_task(cell):
        book.update_or_create_task_cell(*key, max_score=float(points), cell_type=cell.cell_type)
    if utils.is_solution(cell):
        book.update_or_create_solution_cell(*key)
    book.update_or_create_source_cell(*key, cell_type=cell.cell_type, locked=utils.is_locked(cell), source=cell.source)


def add_missing_rows(book: Any, submission: Any) -> None:
    for notebook in submission.assignment.notebooks:
        submitted = next((row for row in submission.notebooks if row.notebook is notebook), None)
        if submitted is None:
            submitted = api.SubmittedNotebook(notebook=notebook, assignment=submission)
            book.db.add(submitted)
        for kind, rows, cells in [
            (api.Grade, submitted.grades, notebook.grade_cells + notebook.task_cells),
            (api.Comment, submitted.comments, notebook.solution_cells + notebook.task_cells),
        ]:
            for cell_id in {cell.id for cell in cells} - {row.cell_id for row in rows}:
                book.db.add(kind(cell_id=cell_id, notebook=submitted))
    book.db.commit()


def forget(book: Any, name: str, students: list[str]) -> None:
    """Keeps an earlier score from passing for that of a run which fails or is killed. Marks given by hand stay."""
    for submission in book.find_assignment(name).submissions:
        if submission.student.id in students:
            for grade in [grade for notebook in submission.notebooks for grade in notebook.grades]:
                grade.auto_score = None
    book.db.commit()


def results(book: Any, submitted: Path) -> list[dict[str, Any]]:
    """Returns what the type result in results.go reads."""
    known = {student.id: student for student in book.students}
    folders = {path.name for path in submitted.glob("[!.]*") if path.is_dir()}
    rows = []
    for assignment in book.assignments:
        submissions = {submission.student.id: submission for submission in assignment.submissions}
        for name in sorted(folders | set(known)):
            row = {field: getattr(known.get(name), field, None) for field in ("last_name", "first_name", "email")}
            row |= {"assignment": assignment.name, "duedate": assignment.duedate, "max_score": assignment.max_score}
            row["student_id"] = name
            row["handed_in"] = name in submissions or (submitted / name / assignment.name).exists()
            if name in submissions:
                row["timestamp"] = submissions[name].timestamp
                row["notebooks"] = [notebook_result(notebook) for notebook in submissions[name].notebooks]
            rows.append(row)
    return rows


def notebook_result(notebook: Any) -> dict[str, Any]:
    answers = {comment.name for comment in notebook.comments}  # only answers and tasks take a comment
    grades = [
        {
            "cell": grade.name,
            "by_hand": grade.name in answers,
            "points": grade.max_score,
            "score": None if grade.manual_score is None and grade.auto_score is None else grade.score,
        }
        for grade in sorted(notebook.grades, key=lambda grade: str(grade.name))
    ]
    comments = {comment.name: comment.manual_comment for comment in notebook.comments}
    return {"name": notebook.name, "penalty": notebook.late_submission_penalty, "grades": grades, "comments": comments}
