"""Text files as editors really save them."""

from typing import NamedTuple

from crosscut.errors import Invalid

# Left to choose among every code page, chardet misreads short Western files: "Straße" as Mac Turkish.
_ENCODINGS = {
    **dict.fromkeys(("ascii", "utf-8", "utf-8-sig"), "UTF-8"),
    **dict.fromkeys(("utf-16", "utf-16-le", "utf-16-be"), "UTF-16"),
    "utf-32": "UTF-32",
    "cp1252": "Windows-1252",
}
# By a part of the media type.
_KINDS = {
    "wordprocessingml": "a Word document (.docx)",
    "opendocument.text": "an OpenDocument text (.odt)",
    "spreadsheet": "a spreadsheet",
    "presentation": "a presentation",
    "pdf": "a PDF",
    "sqlite": "an SQLite database",
    "image/": "a picture",
    "audio/": "a sound recording",
    "video/": "a video",
    "gzip": "a compressed file (.gz)",
    "zip": "a zip file or an office document",
}


class Saved(NamedTuple):
    text: str
    encoding: str


def opened(saved: bytes | str, what: str) -> Saved:
    text, encoding = (saved, "UTF-8") if isinstance(saved, str) else _from_bytes(saved, what)
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    if text.startswith("{\\rtf"):
        raise Invalid(f"The {what} is rich text (RTF). Save it as plain text: in TextEdit, Format, Make Plain Text.")
    return Saved(text, encoding)


def decode(saved: bytes | str, what: str) -> str:
    return opened(saved, what).text


def _from_bytes(saved: bytes, what: str) -> Saved:
    import chardet  # Late, as most commands read no file.

    # A DOS end-of-file mark would make a short file look binary.
    found = chardet.detect(
        saved.rstrip(b"\x1a"), max_bytes=len(saved) + 1, include_encodings=_ENCODINGS, compat_names=False
    )
    if (encoding := found["encoding"]) is None:
        kind = next((name for part, name in _KINDS.items() if part in str(found["mime_type"])), "a binary file")
        raise Invalid(f"The {what} is {kind}, not plain text. Save its text as plain text, in UTF-8.")
    try:
        return Saved(saved.decode(encoding), _ENCODINGS[encoding])
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise Invalid(
            f"The {what} is not readable as {_ENCODINGS[encoding]} at line {line}. Save it as UTF-8."
        ) from None
