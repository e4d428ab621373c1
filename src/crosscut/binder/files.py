"""The files that people bring to a binder, and the one that it goes out as."""

import re
from pathlib import PurePosixPath

import msgspec
from msgspec import Raw, Struct

from crosscut import limits
from crosscut.binder import datasworn, foundry, notes, own_format, sheets
from crosscut.binder.contents import Contents
from crosscut.engine import saved_text
from crosscut.engine.text import printable, shortened
from crosscut.errors import Invalid, TooLarge

_NOTES = (".md", ".markdown", ".txt")
_SHEETS = {".csv": ",", ".tsv": "\t"}
_JSON = re.compile(r'\s*+(?:\[\s*+)?\{\s*+"')
_TAKES = "A binder takes notes (.md, .txt), a sheet (.csv, .tsv), or JSON from Crosscut, Foundry or Datasworn."


class _Marks(Struct):
    """Enough of a JSON file to tell whose it is."""

    format: Raw = Raw()
    results: Raw = Raw()
    oracles: Raw = Raw()
    datasworn_version: Raw = Raw()


def read(name: str, data: bytes) -> Contents:
    if len(data) > limits.BINDER_FILE_BYTES:
        raise TooLarge(f"A file for a binder may be at most {limits.BINDER_FILE_BYTES // 2**20} MB.")
    text = saved_text.decode(bytes(data), "file") if data else ""
    if not text.strip():
        raise Invalid("The file is empty.")
    path = PurePosixPath(printable(name).replace("\\", "/").strip())
    suffix, title = path.suffix.lower(), shortened(path.stem.replace("_", " "), limits.NAME) or "Notes"
    if suffix == ".json" or _JSON.match(text):
        return _from_json(text)
    if suffix in _SHEETS:
        return _something(sheets.read(title, text, _SHEETS[suffix]))
    if suffix in _NOTES:
        return _something(notes.read(title, text))
    raise Invalid(f"The name “{shortened(path.name)}” does not say what kind of file it is. {_TAKES}")


def written(contents: Contents) -> bytes:
    return own_format.written(contents)


def _something(contents: Contents) -> Contents:
    if not contents.cards and not contents.lists:
        raise Invalid("The file holds no cards and no lists.")
    return contents


def _from_json(text: str) -> Contents:
    try:
        if text.lstrip().startswith("["):
            return _something(foundry.read(text.lstrip()))
        marks = msgspec.json.decode(text, type=_Marks)
        if marks.format and msgspec.json.decode(marks.format) == own_format.FORMAT:
            return own_format.read(text)
        if marks.oracles or marks.datasworn_version:
            return _something(datasworn.read(text))
        if marks.results:
            return foundry.read(text)
    except msgspec.ValidationError as error:
        raise Invalid(f"The file’s JSON has the wrong shape: {shortened(str(error), 200)}") from None
    except msgspec.DecodeError as error:
        raise Invalid(f"The file is not whole, valid JSON: {error}. Export it again.") from None
    except RecursionError:
        raise Invalid("The file’s JSON is nested too deeply.") from None
    raise Invalid(f"The file is JSON, but not a binder, a roll table or a set of oracles. {_TAKES}")
