"""Types a scenario into the Prepare page, by the labels that a host would read."""

_STAKE = {
    "name": "Name",
    "post": "Where its watch stands",
    "protect": "Its protectors want…",
    "strike": "Its plotters want…",
    "falls": "If the plot succeeds",
    "safe": "If the plot fails",
}


def _fill(within, label, text):
    within.get_by_label(label, exact=True).first.fill(text)


def _opened(fold):
    if fold.get_attribute("open") is None:
        fold.locator("summary").first.tap()
    return fold


def _rows(within, title, entries):
    """Each entry with its own open row, added if the form has none for it yet."""
    listing = within.get_by_role("group", name=title, exact=True)
    rows = listing.locator(":scope > .prep-rows > details")
    for at, entry in enumerate(entries):
        if rows.count() <= at:
            listing.get_by_role("button", name=f"Add to {title}", exact=True).tap()
        yield _opened(rows.nth(at)), entry


def type_in(page, scenario):
    form = page.locator("#prep-entry")
    _fill(form, "Title", scenario.name)
    _fill(form, "Opening", scenario.opening)
    _fill(form, "Places to search", "\n".join(scenario.places))
    for title, stake in (("The life", scenario.life), ("The fortune", scenario.fortune)):
        fold = _opened(form.locator(f"details:has(> summary:text-is('{title}'), > summary > :text-is('{title}'))"))
        for key, label in _STAKE.items():
            _fill(fold, label, getattr(stake, key))
    for row, fact in _rows(form, "Facts", scenario.facts):
        _fill(row, "Name", fact.name)
        _fill(row, "What it proves", fact.text)
    for row, who in _rows(form, "Characters", scenario.characters):
        _fill(row, "Name", who.name)
        _fill(row, "Who they are", who.about)
        for inner, belief in _rows(row, "Beliefs", who.beliefs):
            inner.get_by_label("About").select_option(label=belief.stake.title())
            inner.get_by_label("Makes them want to").select_option(label=belief.wants.title())
            _fill(inner, "In their words", belief.text)
            for id in belief.when:
                inner.get_by_role("button", name="Add to Only once they know").tap()
                inner.get_by_label("Only once they know 1").select_option(label=scenario.fact(id).name)
            if belief.why:
                _fill(inner, "What they think as they turn", belief.why)
