"""The OpenAPI description against the server, and the hosting page against the code."""

import re

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from crosscut import limits
from crosscut.cli.serve import serve
from tests.support.nginx import PAGE
from tests.support.servers import crosscut

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]


@pytest.mark.parametrize("mode", GenerationMode, ids=lambda mode: mode.value)
def test_schemathesis_finds_no_500_and_no_undescribed_reply(server, mode):
    schema = schemathesis.openapi.from_dict(server.http.get("/api/openapi.json").json())
    ana, _ = server.table("Ana", "Ben")
    ana.do("start")
    offers = [offer for offer in ana.view()["offers"] if offer["move"] != "delete_table"]
    answered = set()

    def aim(case, data):
        """Left alone, it would never guess a table, a game or an offer, and would test only the door."""
        if "table" in (case.path_parameters or {}):
            case.path_parameters["table"] = ana.table
        if isinstance(body := case.body, dict):
            body |= {key: real for key, real in (("game", "far-apart"), ("invite", ana.invite)) if key in body}
            if "offer" in body:
                offer = data.draw(st.sampled_from(offers))
                body["offer"] = offer["id"]
                if isinstance(body.get("args"), dict):
                    body["args"] = dict(zip(offer["default"], body["args"].values(), strict=False))

    def fuzz(operation):
        @settings(max_examples=30, suppress_health_check=list(HealthCheck))
        @given(operation.as_strategy(generation_mode=mode), st.sampled_from([True, True, False]), st.data())
        def run(case, aimed, data):
            if aimed:
                aim(case, data)
            reply = case.call(base_url=server.url, headers=ana.headers)
            answered.add((operation.path, reply.status_code))
            case.validate_response(reply, checks=CHECKS)

        run()

    for operation in (each.ok() for each in schema.get_all_operations()):
        if mode is GenerationMode.POSITIVE or operation.body or operation.query:
            fuzz(operation)
    assert ("/api/tables/{table}/moves", 200 if mode is GenerationMode.POSITIVE else 400) in answered


def test_every_flag_and_variable_is_documented():
    page = PAGE.read_text(encoding="utf-8")
    for option in serve.params:
        assert f"| `{option.opts[0]}" in page and f"`{option.envvar}`" in page


# Each limit, and how its row in the hosting page's table of limits begins.
ROWS = {
    "NAME": "A name",
    "TEXT": "A text",
    "MOVE_ID": "A move's id",
    "NOTIFY_ADDRESS": "A webhook's or a push's address",
    "ADDRESS_BYTES": "An address",
    "QUERY_FIELDS": "Fields in a query",
    "REQUEST_BYTES": "Any other request",
    "PACK_BYTES": "A pack",
    "ARCHIVE_BYTES": "An uploaded archive",
    "COMMIT_BYTES": "One commit",
    "UPLOADS_BYTES": "Files on their way",
    "DOWNLOAD_BYTES": "A table whose archive",
    "CHRONICLE_COMMITS": "A table whose archive",
    **dict.fromkeys(("CHRONICLE_EDITS", "CHRONICLE_LEFT_OUT"), "A chronicle's edits"),
    "SMALL_FILE_BYTES": "Reading or writing a file of",
    "SMALL_FILE_SECONDS": "Reading or writing a file of",
    "SMALL_FILE_MEMORY": "Reading or writing a file of",
    "LARGE_FILE_SECONDS": "Reading or writing a larger",
    "LARGE_FILE_MEMORY": "Reading or writing a larger",
    **dict.fromkeys(("EXPRESSION", "BRACKETS", "DICE", "SIDES", "TOTAL"), "A dice expression"),
    "LAB_SECONDS": "Odds or a simulation",
    **dict.fromkeys(("FORECAST_GAMES", "FORECAST_SECONDS", "REPORT_BYTES"), "How it went"),
    "DEVICES": "A seat's devices",
    "SCREENS": "A table's shared screens",
    **dict.fromkeys(("CARDS", "LISTS"), "A seat's binder"),
    **dict.fromkeys(("LIST_ENTRIES", "LIST_DEPTH"), "A list"),
    "BINDER_FILE_BYTES": "A file for a binder",
    **dict.fromkeys(("PICTURE_BYTES", "PICTURE_PIXELS", "PICTURE_SIDE"), "A picture"),
    "TABLE_PICTURES_MB": "A table's pictures",
    **dict.fromkeys(("PICTURE_SECONDS", "ZIP_PICTURES_SECONDS"), "Reading a picture"),
}


@pytest.mark.parametrize("name", [name for name in vars(limits) if name.isupper()])
def test_each_limit_is_documented_in_its_own_row(name):
    listed, value = PAGE.read_text(encoding="utf-8").partition("## Limits")[2].partition("\n## ")[0], vars(limits)[name]
    (row,) = [line for line in listed.splitlines() if line.startswith(f"| {ROWS[name]}")]
    if name.endswith(("_BYTES", "_MEMORY")):
        written = f"{value / 2**20:g} MB" if value >= 2**20 else f"{value / 2**10:g} KB"
    else:
        written = {10**15: "10¹⁵", limits.PICTURE_PIXELS: f"{value // 10**6} megapixels"}.get(value, f"{value:,}")
    assert re.search(rf" {written}(?![\d,]\d|\d)", row), row


@pytest.mark.parametrize("flags", [("--base-url", "example.org/rpg"), ("--base-url", "http://["), ("--rate-limit", -1)])
def test_a_bad_flag_is_one_line_that_names_it(flags, tmp_path):
    done = crosscut("serve", "--port", 0, "--db", tmp_path / "test.db", *flags, timeout=60)
    assert done.returncode and flags[0] in done.stderr and done.stderr.count("\n") == 1
