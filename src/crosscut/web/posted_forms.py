"""Reading a posted form, and keeping none of it."""

from typing import Any
from urllib.parse import parse_qsl

from litestar import Request
from litestar.datastructures import FormMultiDict
from litestar.enums import RequestEncodingType

from crosscut import limits
from crosscut.errors import Invalid, TooLarge


class ForgetfulRequest(Request[Any, Any, Any]):
    """Litestar remembers the last thousand URL-encoded forms that it has parsed, whole."""

    async def form(self) -> FormMultiDict:
        if self.content_type[0] != RequestEncodingType.URL_ENCODED:
            try:
                return await super().form()
            except (UnicodeError, LookupError):
                raise Invalid("The form’s text is not UTF-8.") from None
        text = (await self.body()).decode(errors="replace")
        if text.count("&") >= limits.QUERY_FIELDS:
            raise TooLarge("A form may have at most 200 fields.")
        return FormMultiDict(parse_qsl(text, keep_blank_values=True))
