import pytest
from django.conf import settings

from tests.access.route_table import ADMIN, ROWS, send
from tests.support.api import text_of
from tests.support.effort import EFFORT
from tests.support.leaks import secrets_in
from tests.support.routes import all_routes, parameters_of
from tests.support.scene import MOMENTS, ROLES

EVERYTHING = {"number", "cards", "moves"}
# What all the answers together tell each role. The moves are the host's.
KNOWN = {
    "lobby": {},
    "countdown": {},
    "delayed": {"host": EVERYTHING},
    "racing": {role: {"number"} for role in ROLES}
    | {"seated": {"number", "cards"}, "host": EVERYTHING},
    "finished": dict.fromkeys(ROLES, EVERYTHING),
}
# These say nothing of any one race, but could list it.
OVERVIEWS = ("/", "/race", "/account/data", "/players/{player_id}", "/replays", "/leaderboards")
# Who has signed in, and what the solver has worked out.
BOOKKEEPING = ("django_session", "{solver}:", "pool:")
# A review stores the par that the solver has found.
PAR = {"games_race"}
# A button may make its guest, or draw the daily, before it finds that it must refuse.
PREPARATIONS = {"accounts_player", "games_daily"}


def calls_at(moment):
    """Routes that do not name the race are walked at the moment that has the most to hide."""
    return [
        (method, route)
        for method, route in ROWS
        if (moment == "delayed" and not (method == "POST" and route in ADMIN))
        or EFFORT > 1
        or {"code", "game_id"} & {*parameters_of(route)}
        or (moment == "countdown" and method == "GET" and route in OVERVIEWS)
    ]


def traces(effects):
    return {each for each in effects.tables | effects.keys if not each.startswith(BOOKKEEPING)}


def test_every_route_has_a_row():
    assert {route for _, route in ROWS} == {*all_routes()}


def test_a_method_without_a_row_does_nothing(scene_at):
    scene, faults = scene_at("lobby"), []
    for route in {*all_routes()} - {*ADMIN}:
        # Some of Django's views take an unusual method for a GET.
        as_get = ROWS["GET", route].answers["lobby"][-3:] if ("GET", route) in ROWS else ""
        for method in ("GET", "POST", "PUT", "PATCH", "DELETE"):
            if (method, route) not in ROWS:
                with scene.trial() as effects:
                    status = str(send(scene, "host", method, route).status_code)
                is_a_page = ("POST", route) in ROWS and status == as_get
                if traces(effects) or not (status == "405" or is_a_page):
                    faults.append((method, route, status, traces(effects)))
    assert faults == []


@pytest.mark.parametrize("moment", MOMENTS)
def test_each_caller_gets_what_the_table_says_and_learns_no_more(scene_at, moment):
    scene, faults = scene_at(moment), []
    learnt = {role: set() for role in ROLES}
    for method, route in calls_at(moment):
        answers = []
        for role in ROLES:
            with scene.trial() as effects:
                response = send(scene, role, method, route)
            answers.append(f"{response.status_code}{'*' * effects.on_the_race}")
            told = secrets_in(f"{response.headers} {text_of(response)}")
            learnt[role] |= told
            if leaked := told - KNOWN[moment].get(role, set()):
                faults.append(f"{method} {route} tells {role} the {leaked}")
            is_reading, is_refused = method == "GET" or route in ADMIN, response.status_code >= 400
            written = traces(effects) - (PAR if route.endswith(("/verdict", "/review")) else set())
            if (is_reading and written) or (is_refused and traces(effects) - PREPARATIONS):
                faults.append(f"{method} {route} by {role} writes {traces(effects)}")
            if any(key.endswith(":log") for key in effects.keys):
                faults.append(f"{method} {route} by {role} makes a move")
        if answers != ROWS[method, route].answers[moment].split():
            faults.append(f"{method} {route} answers {' '.join(answers)}")
    assert not faults, "\n".join(faults)
    assert {role: told for role, told in learnt.items() if told} == KNOWN[moment]


def test_a_token_is_answered_as_its_players_cookie_is(scene_at):
    scene = scene_at("delayed")
    for (method, route), row in ROWS.items():
        if route.startswith("/api/v1/") and {"code", "game_id"} & {*parameters_of(route)}:
            for role, expected in zip(ROLES[1:], row.answers["delayed"].split()[1:], strict=True):
                headers = {"Authorization": f"Bearer {scene.tokens[role]}"}
                with scene.trial():
                    response = send(scene, "anonymous", method, route, headers=headers)
                assert str(response.status_code) == expected[:3], (method, route, role)
                assert secrets_in(text_of(response)) <= KNOWN["delayed"].get(role, set())


def test_only_its_owner_revokes_a_token(scene_at):
    scene = scene_at("lobby")
    for role in ROLES:
        with scene.trial():
            send(scene, role, "POST", "/account/tokens/{token_id}/revoke")
            assert scene.host.tokens.exists() == (role != "host")


def test_a_cookie_from_another_origin_changes_nothing_and_reads_nothing(scene_at):
    scene, token = scene_at("lobby"), "x" * 32
    session = scene.browser("host").cookies[settings.SESSION_COOKIE_NAME].value
    cookie = f"{settings.SESSION_COOKIE_NAME}={session}; {settings.CSRF_COOKIE_NAME}={token}"

    def ride(method, route, **headers):
        with scene.trial() as effects:
            headers["Cookie"] = cookie
            response = send(scene, "host", method, route, checks_csrf=True, headers=headers)
        assert "Access-Control-Allow-Origin" not in response.headers
        return response.status_code, traces(effects)

    # Cookies ignore ports, so a site on another one can even read the token.
    with_token = {"X-CSRFToken": token}
    assert ride("POST", "/api/v1/races/{code}/start", **with_token)[0] == 200
    assert ride("GET", "/api/v1/players/me", Origin="http://testserver:81")[0] == 200
    for method, route in ROWS:
        if method != "GET" and route != "/api/":
            assert ride(method, route) == (403, set()), route
            assert ride(method, route, Origin="http://testserver:81", **with_token) == (403, set())
