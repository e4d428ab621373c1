"""Real nginx on loopback, set up as the hosting page says. Run as a module, it succeeds if nginx is installed."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "hosting.md"


def find():
    return shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


def _documented(port, upstreams, certificate, key):
    config = re.search(r"```nginx\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.S)[1]
    for written, here in (
        ("listen 443 ssl;", f"listen 127.0.0.1:{port} ssl;"),
        ("server 127.0.0.1:8000;", " ".join(f"server 127.0.0.1:{each};" for each in upstreams)),
        ("/etc/letsencrypt/live/example.org/fullchain.pem", str(certificate)),
        ("/etc/letsencrypt/live/example.org/privkey.pem", str(key)),
        ("/var/log/nginx/error.log", "error.log"),
    ):
        assert written in config
        config = config.replace(written, here)
    return config


@contextmanager
def proxy(folder, port, upstreams):
    """Yields the path of its certificate, which is for 127.0.0.1."""
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    make = "openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*make.split(), "-out", certificate, "-keyout", key], check=True, capture_output=True)
    scratch = " ".join(f"{each}_temp_path {each};" for each in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (folder / "nginx.conf").write_text(
        f"{'user root;' * (os.geteuid() == 0)} daemon off; master_process off; pid nginx.pid; error_log error.log;"
        f"events {{}} http {{ access_log access.log; {scratch}\n{_documented(port, upstreams, certificate, key)} }}"
    )
    with subprocess.Popen([find(), "-p", folder, "-c", "nginx.conf"]) as process:
        try:
            for _ in range(600):
                assert process.poll() is None, "nginx refused its configuration"
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.05)
            yield certificate
        finally:
            process.terminate()


if __name__ == "__main__":
    sys.exit(0 if find() else 1)
