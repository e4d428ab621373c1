"""A throwaway PostgreSQL cluster on loopback. Run as a module, it succeeds if PostgreSQL is installed."""

import itertools
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psycopg


def find():
    """The folder of the server's programs, which Debian keeps off the PATH."""
    if on_path := shutil.which("initdb"):
        return Path(on_path).resolve().parent
    installed = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    return max((path.parent for path in installed), key=lambda path: float(path.parent.name), default=None)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Cluster:
    def __init__(self, fsync=False):
        self._fsync = fsync
        self._programs, self._names = find(), itertools.count()
        self.folder = Path(tempfile.mkdtemp(prefix="crosscut-postgres-"))
        self.password = secrets.token_hex(8)
        (self.folder / "password").write_text(self.password)
        # PostgreSQL will not run as root.
        self._as = {"cwd": self.folder}
        if os.geteuid() == 0:
            shutil.chown(self.folder, "nobody")
            (self.folder / "password").chmod(0o644)
            self._as |= {"user": "nobody", "extra_groups": []}
        flags = ["-U", "crosscut", "-A", "password", "--pwfile=password", "-E", "UTF8", "--no-locale", "--no-sync"]
        subprocess.run([self._programs / "initdb", "data", *flags], check=True, stdout=subprocess.DEVNULL, **self._as)
        self.port = free_port()
        self.start()

    def url(self, name, port=None):
        return f"postgresql://crosscut:{self.password}@127.0.0.1:{port or self.port}/{name}"

    def database(self):
        name = f"test{next(self._names)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as db:
            db.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def start(self):
        settings = ["--listen_addresses=127.0.0.1", "--unix_socket_directories=", "--shared_buffers=16MB"]
        # The tests crash PostgreSQL and never the machine, so what it has written is as good as on disk.
        settings.append(f"--fsync={self._fsync}")
        line = [self._programs / "postgres", "-D", "data", "-p", str(self.port), *settings]
        with (self.folder / "log").open("ab") as log:
            self._process = subprocess.Popen(line, stdout=log, stderr=log, **self._as)
        for _ in range(2400):
            try:
                psycopg.connect(self.url("postgres"), connect_timeout=5).close()
            except psycopg.OperationalError:
                assert self._process.poll() is None, (self.folder / "log").read_text()
                time.sleep(0.05)
            else:
                return
        raise TimeoutError("PostgreSQL did not start")

    def crash(self):
        """An immediate shutdown: nothing is flushed, and the next start recovers from the write-ahead log."""
        self._process.send_signal(signal.SIGQUIT)
        self._process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *details):
        self.crash()
        shutil.rmtree(self.folder)


if __name__ == "__main__":
    sys.exit(0 if find() else 1)
