from tests.promises.surface import pinned, surface


def test_nothing_promised_has_gone_and_nothing_is_promised_by_accident():
    now, promised = surface(), pinned()
    # What was required may gain a default.
    kept = now | {line.partition(" = ")[0] for line in now}
    assert not sorted(promised - kept), "Programs or stored tables depend on these."
    assert not sorted(now - promised), "If these are to be kept for good, run: python -m tests.promises.surface"
