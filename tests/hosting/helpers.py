import re
import socket
from contextlib import contextmanager
from urllib.parse import urlsplit

import httpx
import psycopg
from psycopg import sql
from websockets.sync.client import connect as open_socket

from tests.servers import PATIENCE, run

DEMO_MC = "The Drowned Interstate / MC"


def succeed(*arguments, **options):
    result = run(*arguments, **options)
    assert result.returncode == 0, result.stdout
    return result.stdout


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def connect(cluster):
    return psycopg.connect(
        host=cluster.host, port=cluster.port, user="sitch", dbname="postgres", autocommit=True
    )


def contents(database):
    """Every row of every table, and where each sequence stands."""
    found = {
        "sequences": set(database.execute("SELECT sequencename, last_value FROM pg_sequences"))
    }
    for (table,) in database.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'"):
        query = sql.SQL("SELECT t::text FROM {} t").format(sql.Identifier(table))
        found[table] = sorted(database.execute(query))
    return found


class MC:
    """Takes the MC's seat by its link, over real connections, as a browser would.

    Whatever host the link names, every connection goes to its port on loopback.
    """

    def __init__(self, link, tls=None):
        self.link, self.tls = urlsplit(link), tls
        self.origin = f"{self.link.scheme}://{self.link.netloc}"
        self.http = httpx.Client(
            base_url=f"{self.link.scheme}://127.0.0.1:{self.link.port}",
            headers={"Host": self.link.netloc, "Origin": self.origin, "Connection": "close"},
            verify=tls or False,
            trust_env=False,
            timeout=PATIENCE,
        )
        form = self.http.get(self.link.path).text
        [self.http.headers["X-CSRFToken"]] = re.findall(r'csrfmiddlewaretoken" value="(\w+)', form)
        self.table = self.http.post(self.link.path).headers["Location"]

    def roll(self, formula):
        tapped = self.http.post(f"{self.table}do/dice/", data={"formula": formula})
        assert tapped.status_code == 204, tapped.text
        return tapped

    def dashboard(self):
        return self.http.get(self.table).raise_for_status().text

    @contextmanager
    def watching(self, page="dashboard", origin=None):
        """Opens a page's socket. Yields a function that waits for some text to arrive."""
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        with open_socket(
            f"ws{self.origin.removeprefix('http')}{self.table}live/?page={page}",
            sock=socket.create_connection(("127.0.0.1", self.link.port)),
            ssl=self.tls,
            origin=origin or self.origin,
            additional_headers={"Cookie": cookies},
        ) as live:
            live.recv(PATIENCE)  # the whole page

            def hears(text):
                while text not in live.recv(PATIENCE):
                    pass
                return True

            yield hears
