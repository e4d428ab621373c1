"""Text files as editors really save them."""

import codecs

from crosscut.errors import Invalid

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(saved: bytes | str, what: str) -> str:
    text = saved if isinstance(saved, str) else _from_bytes(saved, what)
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def _from_bytes(saved: bytes, what: str) -> str:
    encoding = next((name for mark, name in _MARKS if saved.startswith(mark)), None)
    if encoding is None and b"\0" in saved[:2]:
        encoding = "utf-16-be" if saved[0] == 0 else "utf-16-le"
    # Older Notepad saves as Windows-1252, which is almost never valid UTF-8 by accident.
    for attempt in [encoding] if encoding else ["utf-8", "cp1252"]:
        try:
            return saved.decode(attempt)
        except UnicodeDecodeError:
            continue
    raise Invalid(f"The {what} is not readable text. Save it as UTF-8.")
