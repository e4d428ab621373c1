from playwright.sync_api import expect


def test_the_table_tab_is_fetched_only_while_it_shows_and_never_opens_stale(server, phone):
    ana, ben = server.table("Ana", "Ben")
    page, held = (host := phone().sit(server, ana)).page, []
    page.route("**/table-tab", lambda route: held.append(route))
    ben.do("change_name", name="Benedict")
    host.sees("Benedict", "#a-board")
    assert not held
    with page.expect_request("**/table-tab"):
        host.tab("Table")
    expect(page.locator("#a-people .roster")).to_be_hidden()
    held[0].abort()
    host.sees("At the table", "#a-people")
    page.unroute("**/table-tab")
    host.sees("Benedict", "#a-people")

    host.unfold("Ask to leave something out")
    (box := page.locator("#a-safety [name=text]").first).fill("spid")
    ben.do("set_boundary", text="Drowning")
    host.sees("Drowning", "#a-safety")
    expect(box).to_be_focused()
    expect(box).to_have_value("spid")
