"""What a worker does for "How it went"."""

from collections.abc import Iterator, Sequence
from functools import cache

from crosscut import limits
from crosscut.lab import comparison_words
from crosscut.lab.comparison import compared
from crosscut.lab.forecast import forecast
from crosscut.web import real_play
from crosscut.web.rendering import Renderer

_renderer = cache(Renderer)


def figures(bodies: Sequence[bytes], root: str) -> Iterator[str]:
    played = real_play.counted(bodies)
    expected = forecast(played.setup, limits.FORECAST_GAMES * played.foreseeable, limits.FORECAST_SECONDS)
    found = compared(played.setup.game.metric_labels, [(played.record, expected)])
    yield str(_renderer(root).macro("report_parts.html", "figures", found, played, comparison_words))
