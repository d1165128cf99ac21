"""Requests that schemathesis makes from the OpenAPI document, both valid and invalid."""

from collections import defaultdict

import pytest
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from tests.support.effort import EFFORT

# The solver's routes and the rematch need a game that has ended, and most others a lobby.
ONCE_FINISHED = ("{game_id}", "/rematch", "/ghosts")
# These succeed only in a later round, during a race, after a daily, or in a solo game.
NEVER_GRANTED = ("/hold", "/call-time", "/daily/practice", "/untime")
# schemathesis asks a WSGI application for gzip, and then cannot read it.
UNCOMPRESSED = {"Accept-Encoding": "identity"}
EXAMPLES = settings(
    max_examples=2 * EFFORT, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
)


@pytest.fixture
def application():
    """As Django's test client does, it leaves the test's transaction open."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield get_wsgi_application()
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


@pytest.mark.timeout(180 * EFFORT)
@pytest.mark.parametrize("moment", ["lobby", "finished"])
def test_no_request_gets_a_5xx_or_an_undocumented_answer(scene_at, application, moment):
    # Here, so that collecting the other tests does not pay for it.
    import schemathesis
    from schemathesis.checks import not_a_server_error
    from schemathesis.specs.openapi import checks

    conformance = [
        not_a_server_error,
        checks.status_code_conformance,
        checks.content_type_conformance,
        checks.response_headers_conformance,
        checks.response_schema_conformance,
    ]
    scene, statuses = scene_at(moment), defaultdict(set)
    schema = schemathesis.openapi.from_wsgi("/api/schema", application)

    def call(case, role):
        headers = {"Authorization": f"Bearer {scene.tokens[role]}"} if role else {}
        with scene.trial():
            response = case.call(headers=headers | UNCOMPRESSED)
        case.validate_response(response, checks=conformance)
        statuses[case.operation.label].add(response.status_code)

    def fuzz(operation, mode):
        @EXAMPLES
        @given(operation.as_strategy(generation_mode=mode), st.sampled_from(["seated", None]))
        def run(case, other_role):
            call(case, other_role)
            case.path_parameters = {name: scene.values[name] for name in case.path_parameters or {}}
            if isinstance(case.body, dict) and mode is schemathesis.GenerationMode.POSITIVE:
                real = {
                    "player": scene.seated.pk,
                    "actions": ["resign"],
                    "invite": scene.club.invite,
                    "text": "#1\n5a",
                }
                case.body |= {name: real[name] for name in case.body.keys() & real.keys()}
                if operation.label == "PATCH /api/v1/players/me":
                    # Each field is optional, but one must be there.
                    case.body = case.body or {"name": "Hilde"}
            call(case, "host")
            call(case, other_role)

        run()

    only_refused = []
    for operation in (result.ok() for result in schema.get_all_operations()):
        is_its_moment = (moment == "finished") == any(p in operation.path for p in ONCE_FINISHED)
        if is_its_moment or EFFORT > 1:
            fuzz(operation, schemathesis.GenerationMode.POSITIVE)
            if operation.body or operation.query:
                fuzz(operation, schemathesis.GenerationMode.NEGATIVE)
        is_grantable = is_its_moment and not operation.path.endswith(NEVER_GRANTED)
        if is_grantable and min(statuses[operation.label]) >= 300:
            only_refused.append((operation.label, statuses[operation.label]))
    assert only_refused == []
