"""A JupyterHub for one class on one server, as installed by classroom/install.sh.

Students log in with their accounts on the server, and each one's JupyterLab runs as that account.
"""

import sqlite3
import sys
from contextlib import closing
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

# Those settings stop only a new login. Whoever has left the list must also lose their cookies, tokens and server.
database: Path = Path("jupyterhub.sqlite").resolve()
c.JupyterHub.db_url = f"sqlite:///{database}"
if database.exists():
    with closing(sqlite3.connect(database)) as connection:
        c.Authenticator.blocked_users = {name for (name,) in connection.execute("SELECT name FROM users")} - names

# Passwords must not cross a network in the clear: put a proxy with TLS in front of this.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"

programs: Path = Path(sys.prefix, "bin")
c.ConfigurableHTTPProxy.command = [str(programs / "node"), str(programs / "configurable-http-proxy")]
c.Spawner.cmd = [str(programs / "nnlab-student"), "jupyterhub-singleuser"]
c.Spawner.default_url = "/lab/tree/notebooks/00-start-here.ipynb"
# A whole class logs in within the same minute.
c.Spawner.http_timeout = 300
