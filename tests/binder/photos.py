"""Pictures for tests to send."""

import io
from random import Random

from PIL import Image


def saved(image, format="PNG", **notes):
    file = io.BytesIO()
    image.save(file, format, **notes)
    return file.getvalue()


def plain(colour="red", size=(40, 30)):
    return saved(Image.new("RGB", size, colour))


def noise(side, seed=0):
    """It cannot be compressed."""
    return saved(Image.frombytes("RGB", (side, side), Random(seed).randbytes(3 * side * side)))


def opened(image):
    return Image.open(io.BytesIO(image))


def colour(image, at=(0, 0)):
    """The strongest of red, green and blue."""
    pixel = opened(image).convert("RGB").getpixel(at)
    return ("red", "green", "blue")[pixel.index(max(pixel))]


def send(seat, image, to="/pictures"):
    return seat.http.post(seat.path + to, content=image, headers=seat.headers)


def sent(seat, image):
    return send(seat, image).raise_for_status().json()["picture"]


def cards(seat):
    return seat.get("/binder").raise_for_status().json()["cards"]


def pictured(seat, title, image, **more):
    """A new card with this picture on it."""
    seat.post("write_card", {"title": title, "picture": sent(seat, image), **more}).raise_for_status()
    return cards(seat)[-1]
