"""A card's text as HTML. It holds no HTML of its author's, and no picture from elsewhere."""

from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from crosscut.binder.links import LINK
from crosscut.engine.text import alike_key

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline


def _link(state: "StateInline", silent: bool) -> bool:
    if not (link := LINK.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        # A card that is hidden from this reader is plain text, like one that does not exist.
        if id := state.env["ids"].get(alike_key(link[1])):
            state.push("card_open", "a", 1).attrs = {"href": f"#{id}", "data-entry": id}
        state.push("text", "", 0).content = link[2] or link[1]
        if id:
            state.push("card_close", "a", -1)
    state.pos = link.end()
    return True


def _leaving(self: Any, tokens: Any, at: int, options: Any, env: Any) -> str:
    tokens[at].attrs |= {"target": "_blank", "rel": "noopener noreferrer"}
    return str(self.renderToken(tokens, at, options, env))


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"])
    parser.disable("image").inline.ruler.before("link", "card", _link)
    parser.add_render_rule("link_open", _leaving)
    return parser


def as_html(text: str, ids: Mapping[str, str]) -> Markup:
    """`ids` is from `links.by_title`."""
    return Markup(_parser().render(text, {"ids": ids}))
