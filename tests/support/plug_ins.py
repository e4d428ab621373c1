"""The example game, or an altered copy of it, where Python will find it as it finds any installed package."""

import os

from tests.support.servers import ENV, ROOT

EXAMPLE = ROOT / "examples" / "orchard"


def altered(*changes):
    source = (EXAMPLE / "orchard.py").read_text(encoding="utf-8")
    for old, new in changes:
        assert source.count(old) == 1, old
        source = source.replace(old, new)
    return source


def installed(folder, *changes, id="orchard", module="orchard"):
    """The environment in which it is installed. Each change is a text to replace, and its replacement."""
    (folder / f"{module}.py").write_text(altered(*changes), encoding="utf-8")
    about = folder / f"{module}-1.0.dist-info"
    about.mkdir(exist_ok=True)
    (about / "METADATA").write_text(f"Name: {module}\nVersion: 1.0\n")
    (about / "entry_points.txt").write_text(f"[crosscut.games]\n{id} = {module}:Orchard\n")
    return ENV | {"PYTHONPATH": os.pathsep.join([ENV["PYTHONPATH"], str(folder)])}
