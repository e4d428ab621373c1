"""Colours and a cover for a small game that brings none, picked by its id so that neighbours on the shelf differ."""

from pathlib import Path
from random import Random

# The accent on light paper and on dark, then the cover's ground and its hills. Each accent meets WCAG AA on its paper.
_PALETTES = (
    ("#24643c", "#8fd3a5", "#1e3b2c", "#142a1f"),
    ("#1f5a8a", "#93c5ee", "#1d3349", "#132435"),
    ("#7a3a86", "#dba8e5", "#3a2442", "#29182f"),
    ("#8a4a10", "#f0b878", "#47301b", "#332111"),
    ("#9c2a4a", "#f3a0b6", "#48202c", "#33151e"),
    ("#0f6366", "#84d2d4", "#173c3e", "#0e2a2c"),
)
_PIPS = ((4,), (2, 6), (2, 4, 6), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 2, 3, 5, 6, 8))


def stylesheet(id: str) -> bytes:
    light, dark, _, _ = Random(id).choice(_PALETTES)
    tokens = f":root {{ --accent: {light}; }}\n"
    tokens += (
        f"@media screen and (prefers-color-scheme: dark) {{ :root {{ --accent: {dark}; --on-accent: #141210; }} }}\n"
    )
    return tokens.encode() + Path(__file__).with_name("board.css").read_bytes()


def cover(id: str) -> bytes:
    random = Random(id)
    _, accent, ground, hills = random.choice(_PALETTES)
    stars = "".join(f'<circle cx="{random.randrange(400)}" cy="{random.randrange(110)}" r="1.2"/>' for _ in range(28))
    ridge = "".join(f"L{x} {random.randint(135, 170)}" for x in range(0, 401, 50))
    dice = "".join(_die(random, x, face, ground) for x, face in ((110, "#f5f0e4"), (200, accent), (290, "#f5f0e4")))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 200"><path fill="{ground}" d="M0 0h400v200H0z"/>'
        f'<g fill="{accent}">{stars}</g><path fill="{hills}" d="M0 200{ridge}V200z"/>{dice}</svg>'
    ).encode()


def stage_tokens(id: str) -> bytes:
    _, accent, _, hills = Random(id).choice(_PALETTES)
    return f":root {{ --accent: {accent}; --paper: {hills}; }}\n".encode()


def backdrop(id: str) -> bytes:
    random = Random(id)
    _, accent, ground, hills = random.choice(_PALETTES)
    stars = "".join(
        f'<circle cx="{random.randrange(1280)}" cy="{random.randrange(480)}" r="{random.choice((0.7, 1, 1.6))}"/>'
        for _ in range(120)
    )
    crests = ("".join(f"L{x} {y + random.randint(0, 60)}" for x in range(0, 1281, 128)) for y in (470, 520, 570))
    ridges = "".join(f'<path opacity=".3" d="M0 720{crest}V720z"/>' for crest in crests)
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1280 720" preserveAspectRatio="xMidYMax slice">'
        f'<linearGradient id="sky" x2="0" y2="1"><stop stop-color="{hills}"/><stop offset=".7" stop-color="{ground}"/>'
        '</linearGradient><path fill="url(#sky)" d="M0 0h1280v720H0z"/>'
        f'<g fill="{accent}" opacity=".45">{stars}</g>{ridges}</svg>'
    ).encode()


def _die(random: Random, x: int, face: str, ink: str) -> str:
    pips = "".join(
        f'<circle cx="{17 * (at % 3 - 1)}" cy="{17 * (at // 3 - 1)}" r="5.5"/>' for at in random.choice(_PIPS)
    )
    return (
        f'<g transform="translate({x} {random.randint(92, 118)}) rotate({random.randint(-24, 24)})" fill="{ink}">'
        f'<rect x="-32" y="-32" width="64" height="64" rx="12" fill="{face}"/>{pips}</g>'
    )
