"""Who controls which character: the five ways of staffing, the pool, the token and the no-repeat rule.

A game keeps a `Cast` in its state and its view, lists `events` among its `rules`, and calls `moves.restaff` from
`settle`. Characters are known here only by their ids.
"""
