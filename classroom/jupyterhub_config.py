"""A JupyterHub for one class on one server, as installed by classroom/install.sh.

Students log in with their accounts on the server, and each one's JupyterLab runs as that account.
"""

import sys
from pathlib import Path
from typing import Any

c: Any = get_config()  # type: ignore[name-defined]  # noqa: F821

# One account a line. JupyterHub lowers the case of a name as it is typed.
roster: str = Path(__file__).with_name("users.txt").read_text(encoding="utf-8-sig")
names: set[str] = {line.partition("#")[0].strip().lower() for line in roster.splitlines()}

c.Authenticator.allowed_users = names - {""}
c.Authenticator.allow_all = False
# Otherwise a name that is taken off the list would still get in.
c.Authenticator.allow_existing_users = False

# Passwords must not cross a network in the clear: put a proxy with TLS in front of this.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"

programs: Path = Path(sys.prefix, "bin")
c.ConfigurableHTTPProxy.command = [str(programs / "node"), str(programs / "configurable-http-proxy")]
c.Spawner.cmd = [str(programs / "nnlab-student"), "jupyterhub-singleuser"]
c.Spawner.default_url = "/lab/tree/notebooks/00-start-here.ipynb"
# A whole class logs in within the same minute.
c.Spawner.http_timeout = 300
