"""From the file that someone sent to the picture that is kept: upright, small, and with nothing in it but pixels."""

import io
import re
import warnings
from contextlib import suppress
from typing import TYPE_CHECKING

from msgspec import Struct

from crosscut import limits
from crosscut.errors import Invalid, Problem, TooLarge

if TYPE_CHECKING:
    from PIL.Image import Image

SMALL_SIDE = 320
QUALITY = 85
STRIP_PIXELS = 2_000_000
TOO_MANY_BYTES = "A picture may be at most 20 MB."

# Pillow reads a phone's MPO as a JPEG. Its many other readers are never tried.
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_WANTED = "Send a JPEG, PNG, WebP or GIF."
_TOO_MANY_PIXELS = "A picture may be at most 60 megapixels."
_DAMAGED = "That picture is cut short or damaged."
# What people send by mistake, by how it starts.
_OTHER_FILES = {
    rb"\A(?!<!doctype html|<html).*<svg[\s>]": "an SVG drawing",
    rb"\A....ftypavi[fs]": "an AVIF picture",
    rb"\A....ftyp(hei|hev|mif1|msf1)": "a HEIC photo",
    rb"\A....ftyp": "a video",
    rb"\A(II\*\0|MM\0\*)": "a TIFF or a camera’s raw file",
    rb"\ABM....\0\0\0\0": "a BMP picture",
    rb"\A8BPS": "a Photoshop file",
    rb"\A%PDF": "a PDF",
    rb"\APK\x03\x04": "a zip file or an office document",
    rb"\A\s*https?://": "a link, and nothing is fetched from one",
}


class Images(Struct, frozen=True):
    """One picture in its two sizes."""

    whole: bytes
    small: bytes


def extension(kept: bytes) -> str:
    return "webp" if kept.startswith(b"RIFF") else "jpeg"


def redrawn(sent: bytes) -> Images:
    """It may take seconds and hundreds of megabytes, so a server leaves it to a worker."""
    from PIL import Image, UnidentifiedImageError

    if len(sent) > limits.PICTURE_BYTES:
        raise TooLarge(TOO_MANY_BYTES)
    try:
        with warnings.catch_warnings(action="ignore"):
            image = _decoded(sent)
    except UnidentifiedImageError:
        raise Invalid(_what_it_is(sent)) from None
    except Image.DecompressionBombError:
        raise TooLarge(_TOO_MANY_PIXELS) from None
    except (Problem, MemoryError):
        raise
    except Exception:
        # Pillow's readers raise errors of many kinds on a bad file.
        raise Invalid(_DAMAGED) from None
    whole = _encoded(image)
    image.thumbnail((SMALL_SIDE, SMALL_SIDE), Image.Resampling.LANCZOS)
    return Images(whole, _encoded(image))


def _what_it_is(sent: bytes) -> str:
    if sent.startswith((b"\xff\xd8", b"\x89PNG", b"GIF8")):
        return _DAMAGED
    for sign, kind in _OTHER_FILES.items():
        if re.search(sign, sent[:4096], re.DOTALL | re.IGNORECASE):
            return f"That is {kind}. {_WANTED}"
    return f"{'That is not a picture' if sent else 'The file is empty'}. {_WANTED}"


def _decoded(sent: bytes) -> "Image":
    from PIL import ExifTags, Image, ImageCms, ImageOps

    # Opening reads only the header.
    with Image.open(io.BytesIO(sent), formats=_FORMATS) as source:
        if source.width * source.height > limits.PICTURE_PIXELS:
            raise TooLarge(f"{_TOO_MANY_PIXELS} That one is {source.width:,} by {source.height:,}.")
        scale = min(1, limits.PICTURE_SIDE / max(source.size))
        size = max(1, round(source.width * scale)), max(1, round(source.height * scale))
        source.draft(None, size)
        image = _reduced(source).resize(size, Image.Resampling.LANCZOS)
        # A picture whose notes cannot be read is still a picture.
        with suppress(SyntaxError, ValueError, OSError):
            image.getexif()[ExifTags.Base.Orientation] = source.getexif().get(ExifTags.Base.Orientation, 1)
        profile = source.info.get("icc_profile")
    ImageOps.exif_transpose(image, in_place=True)
    # Phones shoot in wider colours than sRGB, and would look dull with the profile simply dropped.
    if profile:
        with suppress(ImageCms.PyCMSError):
            ImageCms.profileToProfile(image, io.BytesIO(profile), ImageCms.createProfile("sRGB"), inPlace=True)
    image.info.clear()
    return image.convert("RGB") if image.mode == "RGBA" and image.getchannel("A").getextrema()[0] == 255 else image


def _reduced(source: "Image") -> "Image":
    """A new image, under twice the size that is kept. It is made in strips, as converting all at once takes copies."""
    from PIL import Image

    factor, mode = max(1, max(source.size) // limits.PICTURE_SIDE), "RGBA" if source.has_transparency_data else "RGB"
    image = Image.new(mode, (-(-source.width // factor), -(-source.height // factor)))
    rows = factor * max(1, STRIP_PIXELS // (source.width * factor))
    for top in range(0, source.height, rows):
        strip = source.crop((0, top, source.width, min(top + rows, source.height)))
        if strip.mode == "I;16":
            # Converting would clip sixteen bits of grey to white.
            strip = strip.point(lambda value: value / 256)
        image.paste(strip.convert(mode).reduce(factor), (0, top // factor))
    return image


def _encoded(image: "Image") -> bytes:
    saved = io.BytesIO()
    if image.mode == "RGBA":
        image.save(saved, "WEBP", quality=QUALITY, method=2)
    else:
        # Colour at full resolution keeps a map's thin lines and lettering sharp.
        image.save(saved, "JPEG", quality=QUALITY, subsampling=0)
    return saved.getvalue()
