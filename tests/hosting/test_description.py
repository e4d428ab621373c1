"""The OpenAPI description against the server, and the hosting page against the code."""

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


def test_every_limit_is_documented():
    listed = PAGE.read_text(encoding="utf-8").partition("## Limits")[2].partition("\n## ")[0]
    for name, value in vars(limits).items():
        if name.isupper():
            forms = (f"{value:,}", f"{value / 2**10:g} KB", f"{value / 2**20:g} MB", "10¹⁵" * (value == 10**15))
            assert any(form and f" {form}" in listed for form in forms), name


@pytest.mark.parametrize("flags", [("--base-url", "example.org/rpg"), ("--base-url", "http://["), ("--rate-limit", -1)])
def test_a_bad_flag_is_one_line_that_names_it(flags, tmp_path):
    done = crosscut("serve", "--port", 0, "--db", tmp_path / "test.db", *flags, timeout=60)
    assert done.returncode and flags[0] in done.stderr and done.stderr.count("\n") == 1
