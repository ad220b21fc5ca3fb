"""Puts nnlab's handouts in JupyterLab's menu File > Save and Export Notebook As.

They take the place of nbconvert's formats, which need TeX or print the solutions.
"""

import asyncio
import json
import mimetypes
import os
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

from jupyter_server.auth.decorator import authorized
from jupyter_server.base.handlers import APIHandler, JupyterHandler, path_regex
from jupyter_server.utils import url_path_join
from tornado import web


class Handout(NamedTuple):
    format: str
    edition: str
    ending: str  # of the file's name


# By their labels in the menu.
HANDOUTS: dict[str, Handout] = {
    "PDF for students": Handout("pdf", "student", ".pdf"),
    "PDF with solutions": Handout("pdf", "solutions", "-solutions.pdf"),
    "Slides for students": Handout("slides", "student", "-slides.pdf"),
    "HTML for students": Handout("html", "student", ".html"),
    "Word for students": Handout("docx", "student", ".docx"),
}


def media_type(handout: Handout) -> str:
    return mimetypes.guess_type("handout" + handout.ending)[0] or "application/octet-stream"


class MenuHandler(APIHandler):  # type: ignore[misc]
    auth_resource = "nbconvert"

    @web.authenticated  # type: ignore[untyped-decorator]
    @authorized  # type: ignore[untyped-decorator]
    def get(self) -> None:
        self.finish(json.dumps({label: {"output_mimetype": media_type(h)} for label, h in HANDOUTS.items()}))


class ExportHandler(JupyterHandler):  # type: ignore[misc]
    auth_resource = "kernels"  # as an export may run the notebook

    @web.authenticated  # type: ignore[untyped-decorator]
    @authorized(action="execute")  # type: ignore[untyped-decorator]
    async def get(self, label: str, path: str) -> None:
        self.check_xsrf_cookie()
        if label not in HANDOUTS:
            raise web.HTTPError(404, "Choose one of: " + ", ".join(HANDOUTS))
        handout = HANDOUTS[label]
        notebook = Path(self.contents_manager._get_os_path(path.strip("/")))
        with tempfile.TemporaryDirectory(prefix="nnlab-") as out:
            process = await asyncio.create_subprocess_exec(
                os.environ.get("NNLAB_PROGRAM", "nnlab"),
                *("handout", "--format", handout.format, "--edition", handout.edition, "--out", out, "--", notebook.name),
                cwd=notebook.parent,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.PIPE,
            )
            written, said = await process.communicate()
            if process.returncode != 0:
                self.set_status(422)
                self.set_header("Content-Type", "text/plain; charset=utf-8")
                await self.finish(b"The handout was not made. Mend this, and export again.\n\n" + said)
                return
            self.set_attachment_header(notebook.stem + handout.ending)
            self.set_header("Content-Type", media_type(handout))
            self.set_header("Cache-Control", "no-store")
            await self.finish(Path(os.fsdecode(written).rstrip("\n")).read_bytes())


def _load_jupyter_server_extension(server: Any) -> None:
    # An extension's routes are tried before the server's own.
    routes = {"api/nbconvert": MenuHandler, "nbconvert/(?P<label>[^/]+)" + path_regex: ExportHandler}
    server.web_app.add_handlers(".*$", [(url_path_join(server.base_url, route), handler) for route, handler in routes.items()])
