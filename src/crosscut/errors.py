"""What can go wrong through no fault of ours. Each message is written for the person who will read it."""


class Problem(Exception):
    """Nothing was changed, and the message says what to do."""


class Invalid(Problem, ValueError):
    """The input makes no sense."""


class TooLarge(Invalid):
    """The input is over a size limit."""


class Refused(Problem):
    """The rules forbid it."""


class Gone(Problem):
    """It was possible, or will be, but not now."""


class Unauthorised(Problem):
    """No valid token or key came with the request."""


class NotFound(Problem):
    """There is no such thing, or it is not the caller's."""


class Unavailable(Problem):
    """Storage failed, or what it holds is damaged."""
