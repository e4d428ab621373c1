"""Pictures for tests to send."""

import asyncio
import io
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

from PIL import Image

from crosscut.store import open_store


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


def zipped(files, compression=ZIP_DEFLATED):
    file = io.BytesIO()
    with ZipFile(file, "w", compression) as writing:
        for name, content in files.items():
            writing.writestr(name, content)
    return file.getvalue()


def unzipped(saved):
    with ZipFile(io.BytesIO(saved)) as reading:
        return {name: reading.read(name) for name in reading.namelist()}


def colours(seat):
    """Of each card's picture, by its title."""
    return {c["title"]: c["picture"] and colour(seat.get(f"/pictures/{c['picture']}").content) for c in cards(seat)}


def stored(server, seat):
    """The ids of all the pictures that its table has."""

    async def read():
        store = open_store(str(server.db))
        try:
            return {each.id for each in await store.pictures(seat.table)}
        finally:
            await store.close()

    return asyncio.run(read())
