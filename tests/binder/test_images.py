"""What is kept of a picture, and what is refused."""

import struct
import zlib

import pytest
from PIL import ExifTags, Image, ImageCms, ImageFile, PngImagePlugin

from crosscut.binder.images import redrawn
from crosscut.errors import Invalid, TooLarge
from tests.binder.photos import colour, noise, opened, saved


def flag(size=(60, 40), mode="RGB"):
    """Blue, with a red top left corner."""
    image = Image.new(mode, size, "blue")
    image.paste(Image.new(mode, (size[0] // 2, size[1] // 2), "red"))
    return image


def exif(orientation=1):
    notes = Image.Exif()
    notes[ExifTags.Base.Orientation], notes[ExifTags.Base.Artist] = orientation, "PRIVATE"
    notes.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = "PRIVATE"
    return notes


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize(
    ("orientation", "size", "corner"),
    [
        (1, (60, 40), (0, 0)),
        (2, (60, 40), (59, 0)),
        (3, (60, 40), (59, 39)),
        (6, (40, 60), (39, 0)),
        (8, (40, 60), (0, 59)),
    ],
)
def test_a_photo_is_turned_upright(format, orientation, size, corner):
    kept = redrawn(saved(flag(), format, exif=exif(orientation))).whole
    assert (opened(kept).size, colour(kept, corner)) == (size, "red")


@pytest.mark.parametrize("format", ["JPEG", "MPO", "PNG", "WEBP", "GIF"])
@pytest.mark.parametrize("clear", [False, True])
def test_nothing_but_pixels_is_kept(format, clear):
    image, text = flag(mode="RGBA" if clear and format in ("PNG", "WEBP") else "RGB"), PngImagePlugin.PngInfo()
    image.putpixel((0, 0), (0, 0, 0, 0))
    text.add_text("Author", "PRIVATE")
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    notes = {"exif": exif(), "comment": b"PRIVATE", "xmp": b"PRIVATE", "pnginfo": text, "icc_profile": profile}
    sent = saved(image, format, save_all=format == "MPO", append_images=[flag()] * (format == "MPO"), **notes)
    assert opened(sent).format == format and b"PRIVATE" in sent
    kept = redrawn(sent + b"PRIVATE")
    for each in kept.whole, kept.small:
        assert b"PRIVATE" not in each and not {"exif", "icc_profile", "comment", "xmp"} & opened(each).info.keys()


def test_colours_are_those_of_the_profile():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = profile.replace(b"rXYZ", b"....").replace(b"gXYZ", b"rXYZ").replace(b"....", b"gXYZ")
    assert colour(redrawn(saved(flag(), icc_profile=swapped)).whole) == "green"
    assert colour(redrawn(saved(flag(), icc_profile=b"damaged", exif=b"Exif\0\0damaged")).whole) == "red"


@pytest.mark.parametrize(
    ("size", "kept"),
    [((4500, 1001), (2048, 456)), ((300, 2049), (300, 2048)), ((9000, 1), (2048, 1)), ((7, 5), (7, 5))],
)
@pytest.mark.parametrize("format", ["JPEG", "PNG"])
def test_a_large_picture_is_shrunk_whole_and_a_small_one_is_not_enlarged(size, kept, format):
    image = redrawn(saved(flag(size), format)).whole
    assert (opened(image).size, colour(image, (kept[0] - 1, kept[1] - 1))) == (kept, "blue")


@pytest.mark.parametrize(
    ("mode", "format"), [("RGBA", "PNG"), ("LA", "PNG"), ("P", "PNG"), ("RGBA", "GIF"), ("RGBA", "WEBP")]
)
def test_transparency_is_kept(mode, format):
    token = Image.new("RGBA", (40, 40))
    token.paste("white", (10, 10, 30, 30))
    kept = opened(redrawn(saved(token.convert(mode), format)).whole)
    assert (kept.getpixel((0, 0))[3], kept.getpixel((20, 20))[3]) == (0, 255)


@pytest.mark.parametrize(
    ("mode", "grey", "format"), [("I;16", 32896, "PNG"), ("L", 128, "JPEG"), ("CMYK", (0, 0, 0, 127), "JPEG")]
)
def test_a_scan_keeps_its_grey(mode, grey, format):
    assert opened(redrawn(saved(Image.new(mode, (9, 9), grey), format)).whole).getpixel((4, 4)) == (128, 128, 128)


@pytest.mark.parametrize("side", [7746, 10_000, 60_000])
def test_too_many_pixels_are_refused_before_any_is_decoded(side, monkeypatch):
    png = bytearray(saved(flag()))
    png[16:24] = struct.pack(">II", side, side)
    png[29:33] = struct.pack(">I", zlib.crc32(png[12:29]))
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda self: pytest.fail("decoded"))
    with pytest.raises(TooLarge, match="60 megapixels"):
        redrawn(bytes(png))


@pytest.mark.parametrize(
    ("sent", "named"),
    [
        (b'<?xml version="1.0"?>\n<svg xmlns="a"/>', "SVG"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC"),
        (saved(flag(), "TIFF"), "TIFF"),
        (saved(flag(), "BMP"), "BMP"),
        (b"%PDF-1.7", "PDF"),
        (b"https://pictures.invalid/map.png", "nothing is fetched"),
        (b"<!doctype html><svg></svg>", "not a picture"),
        (b"", "empty"),
        (noise(50)[:2000], "cut short"),
        (saved(flag(), "JPEG")[:30], "cut short"),
        (saved(flag(), "WEBP")[:40], "cut short"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_another_file_is_called_what_it_is(sent, named):
    with pytest.raises(Invalid, match=named):
        redrawn(sent)
