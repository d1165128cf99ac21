"""What each route answers to whom. A new route or method needs a row here.

An answer is four statuses: for an anonymous caller, an outsider, a seated player and the host. A
star marks the only calls that may change the race. Every id in an address is the host's.
"""

import json
from typing import NamedTuple
from urllib.parse import urlencode

from tests.support.accounts import PASSWORD
from tests.support.routes import address
from tests.support.scene import MOMENTS


class Row(NamedTuple):
    answers: dict
    body: dict


def row(otherwise, body=None, **at_moments):
    assert at_moments.keys() <= {*MOMENTS}
    return Row(dict.fromkeys(MOMENTS, otherwise) | at_moments, body or {})


def anyone(status, body=None):
    return row(" ".join([str(status)] * 4), body)


def hosts_call(body=None, *moments):
    return row("401 403 403 409", body, **dict.fromkeys(moments, "401 403 403 200*"))


def of_the_hosts_game(while_playing, finished, anonymous=403):
    own = f"{anonymous} 403 403 {while_playing}"
    return row(f"{anonymous} 403 403 403", delayed=own, racing=own, finished=finished)


OPEN = anyone(200)
SENT_ON = anyone(302)
FOR_PLAYERS = row("302 200 200 200")
FOR_ACCOUNTS = row("302 302 302 200")
ONCE_FINISHED = row("403 403 403 403", finished="200 200 200 200")
OWN_UNTIL_FINISHED = of_the_hosts_game(200, "200 200 200 200")
UNFINISHED = MOMENTS[:-1]
THE_SEATED = {"player": "{seated}"}
NEW_PASSWORD = dict.fromkeys(["new_password1", "new_password2"], "eight long columns")

API = {
    "POST /players": anyone(201, {"name": "Nina", "is_bot": False}),
    "GET /players/me": row("401 200 200 200"),
    "PATCH /players/me": row("401 200 200* 200*", {"name": "Nina"}),
    "GET /players": anyone(200, {"name": "Hil"}),
    "GET /players/me/races": row("401 200 200 200"),
    "GET /players/{player_id}": OPEN,
    "GET /players/{player_id}/games": OPEN,
    "GET /players/{player_id}/deals/{variant}": anyone(200, {"from": "1", "to": "9"}),
    "GET /deals/{number}": OPEN,
    "POST /races": row("401 201 201 201", {"deal": 2}),
    "GET /races/{code}": OPEN,
    "GET /races/{code}/latest": OPEN,
    "GET /races/{code}/ghosts": row(
        "200 200 200 200", lobby="409 409 409 409", countdown="409 409 409 409"
    ),
    "GET /races/{code}/ratings": OPEN,
    "GET /races/{code}/bests": OPEN,
    "GET /races/{code}/curves": OPEN,
    "GET /races/{code}/handicaps": OPEN,
    "POST /races/{code}/join": row("401 409 200 200", lobby="401 200* 200 200"),
    "POST /races/{code}/leave": row("401 200 409 409", lobby="401 200 200* 200*"),
    "POST /races/{code}/rematch": row("401 403 409 409", finished="401 403 200* 200*"),
    "PATCH /races/{code}": hosts_call({"open_boards": True}, "lobby"),
    "POST /races/{code}/start": hosts_call(None, "lobby"),
    "POST /races/{code}/bots": hosts_call({"pace": "slow"}, "lobby"),
    "POST /races/{code}/remove": hosts_call(THE_SEATED, "lobby"),
    "POST /races/{code}/handicap": hosts_call(THE_SEATED | {"delay_s": 5}, "lobby"),
    "POST /races/{code}/host": hosts_call(THE_SEATED, *UNFINISHED),
    "POST /races/{code}/lock": hosts_call({"locked": True}, *UNFINISHED),
    "POST /races/{code}/rename": hosts_call(THE_SEATED | {"name": "Nina"}, *MOMENTS),
    "POST /races/{code}/ready": row("401 403 409 409", {"ready": True}, lobby="401 403 200* 200*"),
    "POST /races/{code}/hold": hosts_call({"held": True}),
    "POST /races/{code}/call-time": hosts_call(None, "racing"),
    "POST /daily/attempt": row("401 200 200 200"),
    "POST /daily/practice": row("401 409 409 409"),
    "POST /solo": row("401 201 201 201", {"key": "k", "deal": 2, "timed": True}),
    "POST /games": row("401 201 201 201", {"key": "u", "deal": 2, "actions": ["resign"]}),
    "GET /games/{game_id}": OWN_UNTIL_FINISHED,
    "POST /games/{game_id}/race": of_the_hosts_game(409, "401 201 201 201", anonymous=401),
    "POST /games/{game_id}/challenge": of_the_hosts_game(409, "401 403 403 200", anonymous=401),
    "GET /challenges/{challenge_id}": OPEN,
    "POST /challenges/{challenge_id}/race": row("401 201 201 201"),
    "POST /imports": row("401 201 201 201", {"text": "5a", "deal": 1, "key": "k"}),
    "POST /games/{game_id}/hint": ONCE_FINISHED._replace(body={"line": ["4a"]}),
    "POST /games/{game_id}/outlook": ONCE_FINISHED,
    "POST /games/{game_id}/way-back": ONCE_FINISHED,
    "POST /games/{game_id}/untime": row("401 403 409 409"),
    "GET /games/{game_id}/meaning": OWN_UNTIL_FINISHED,
    "GET /games/{game_id}/verdict": of_the_hosts_game(409, "200 200 200 200"),
    "GET /games/{game_id}/review": of_the_hosts_game(409, "200 200 200 200"),
    "GET /leaderboards/deals/{variant}/{number}": OPEN,
    "GET /leaderboards/daily/{day}": OPEN,
    "GET /leaderboards/months/{month}": OPEN,
    "GET /leaderboards/streaks": OPEN,
    "GET /leaderboards/win-streaks/{variant}": OPEN,
    "GET /leaderboards/form/{variant}": OPEN,
    "GET /leaderboards/ratings/{variant}": OPEN,
}

PAGES = {
    "GET /": anyone(200, {"game": ""}),
    "GET /deal/{number}": OPEN,
    "GET /solo/deal": anyone(200, {"number": "", "variant": "freecell", "difficulty": ""}),
    "POST /solo/start": anyone(
        201,
        {
            "number": "2",
            "variant": "freecell",
            "difficulty": "",
            "key": "",
            "player": "",
            "age_ms": "0",
        },
    ),
    "POST /solo/finished": anyone(
        200, {"number": "2", "variant": "", "key": "f", "player": "", "actions": "resign"}
    ),
    "GET /deals": anyone(200, dict.fromkeys(["variant", "from", "to", "at"], "")),
    "POST /deals/start": anyone(302, {"number": "7", "variant": ""}),
    "GET /players/{player_id}/deals": OPEN,
    "GET /leaderboards/win-streaks/{variant}": OPEN,
    "GET /puzzles": OPEN,
    "POST /puzzles/next": OPEN,
    "POST /puzzles/{game_id}/answer": row("401 404 404 404", {"move": "1a"}),
    "POST /puzzles/{game_id}/reveal": row("401 404 404 404"),
    "POST /puzzles/{game_id}/skip": row("401 404 404 404"),
    "GET /service-worker.js": anyone(200, {"language": "nb"}),
    "GET /offline/{language}/{name}": OPEN,
    "GET /race": OPEN,
    "POST /race": anyone(302, {"name": "", "press": ""}),
    "GET /race/find": anyone(302, {"code": "{code}"}),
    "GET /quick": OPEN,
    "POST /quick": anyone(302, {"name": ""}),
    "GET /quick/offers": row("401 200 200 200"),
    "POST /quick/bot/{pace}": row("401 200 200 200"),
    "POST /quick/ghost/{game_id}": of_the_hosts_game(409, "401 200 200 200", anonymous=401),
    "GET /r/{code}": anyone(200, {"watch": ""}),
    "GET /r/{code}/join": SENT_ON,
    "POST /r/{code}/join": row("302 302 302 302", {"name": ""}, lobby="302* 302* 302 302"),
    "POST /r/{code}/keep-seat": row("401 200 200 200", lobby="401 200 200* 200*"),
    "GET /r/{code}/series": SENT_ON,
    "GET /r/{code}/results.csv": OPEN,
    "GET /r/{code}/series.csv": OPEN,
    "GET /r/{code}/series/renew": SENT_ON,
    "POST /r/{code}/series/renew": row("403 403 409 409", finished="403 403 302* 302*"),
    "GET /r/{code}/late": SENT_ON,
    "POST /r/{code}/late": row(
        "302 302 409 409", {"name": ""}, lobby="409 409 409 409", finished="302 302 302 302"
    ),
    "GET /r/{code}/latecomers": OPEN,
    "GET /r/{code}/replay": ONCE_FINISHED,
    "GET /r/{code}/screen": OPEN,
    "GET /replays": anyone(
        200, dict.fromkeys(["player", "deal", "variant", "day", "order", "page"], "")
    ),
    "GET /replay/{game_id}": OWN_UNTIL_FINISHED,
    "GET /replay/{game_id}/all": ONCE_FINISHED,
    "GET /replay/{game_id}/notation": OWN_UNTIL_FINISHED,
    "GET /replay/{game_id}/json": OWN_UNTIL_FINISHED,
    "POST /replay/{game_id}/race": of_the_hosts_game(409, "302 302 302 302"),
    "POST /replay/{game_id}/challenge": of_the_hosts_game(409, "403 403 403 302"),
    "GET /c/{challenge_id}": OPEN,
    "POST /c/{challenge_id}": anyone(302, {"name": ""}),
    "GET /import": OPEN,
    "POST /import": anyone(302, {"text": "#1 Ada\n5a", "deal": "", "variant": "", "board": ""}),
    "GET /import/all/{batch}": OPEN,
    "GET /import/{solution_id}": OPEN,
    "GET /daily": anyone(200, {"by": "", "lang": ""}),
    "GET /daily/{day}": OPEN,
    "POST /daily/start": anyone(200, {"name": ""}),
    "POST /daily/practice": anyone(409),
    "GET /leaderboards": anyone(200, {"number": "", "variant": ""}),
    "GET /leaderboards/deals/{variant}/{number}": OPEN,
    "GET /leaderboards/daily/{day}": OPEN,
    "GET /leaderboards/months/{month}": OPEN,
    "GET /leaderboards/streaks": OPEN,
    "GET /leaderboards/form/{variant}": OPEN,
    "GET /leaderboards/ratings/{variant}": OPEN,
    "GET /players/{player_id}": anyone(200, {"page": "1"}),
    "GET /pictures/{picture}.png": OPEN,
    "GET /name": OPEN,
    "POST /name": row("302 302 302* 302*", {"name": "Nina"}),
    "GET /rules": OPEN,
    "GET /help": OPEN,
    "GET /inbox": OPEN,
    "POST /inbox/read": anyone(302, {"up_to": "1"}),
    "GET /learn": OPEN,
    "GET /door": SENT_ON,
    "POST /door": anyone(302, {"password": "a guess", "next": "/"}),
    "GET /language": SENT_ON,
    "POST /language": anyone(302, {"language": "nb", "next": "/"}),
    "GET /i18n/{language}.{version}.js": OPEN,
    "GET /manifest.webmanifest": OPEN,
    "GET /alive": anyone(204),
    "GET /favicon.ico": SENT_ON,
}

# The host owns the club, and the seated player is a member.
FOR_MEMBERS = row("404 404 200 200")
FOR_OWNERS = row("404 404 403 200")
CLUBS = {
    "GET /api/v1/clubs": row("401 200 200 200"),
    "POST /api/v1/clubs": row("401 201 201 201", {"name": "Ours", "key": "k"}),
    "POST /api/v1/clubs/join": row("401 404 404 404", {"invite": "0" * 16}),
    "GET /api/v1/clubs/{club_id}": FOR_MEMBERS,
    "PATCH /api/v1/clubs/{club_id}": row("401 404 403 200", {"name": "Theirs"}),
    "DELETE /api/v1/clubs/{club_id}": row("401 404 403 204"),
    "POST /api/v1/clubs/{club_id}/leave": row("401 404 204 204"),
    "POST /api/v1/clubs/{club_id}/remove": row("401 404 403 200", THE_SEATED),
    "POST /api/v1/clubs/{club_id}/readmit": row("401 404 403 200", THE_SEATED),
    "POST /api/v1/clubs/{club_id}/promote": row("401 404 403 200", THE_SEATED),
    "POST /api/v1/clubs/{club_id}/renew-invite": row("401 404 403 200"),
    "POST /api/v1/clubs/{club_id}/table": row("401 404 200 200"),
    "GET /api/v1/clubs/{club_id}/daily/{day}": FOR_MEMBERS,
    "GET /api/v1/clubs/{club_id}/league/{period}/{day}": FOR_MEMBERS,
    "GET /clubs": OPEN,
    "POST /clubs": anyone(302, {"club_name": "Ours", "name": "", "press": ""}),
    "GET /join/{invite}": row("200 200 302 302"),
    "POST /join/{invite}": anyone(302, {"name": ""}),
    "GET /clubs/{club_id}": FOR_MEMBERS,
    "GET /clubs/{club_id}/league": FOR_MEMBERS._replace(body={"period": "", "day": "", "page": ""}),
    "GET /clubs/{club_id}/records": FOR_MEMBERS._replace(body={"rival": ""}),
    "GET /clubs/{club_id}/table": FOR_MEMBERS,
    "POST /clubs/{club_id}/table": row("404 404 302 302"),
    "GET /clubs/{club_id}/members": FOR_MEMBERS._replace(body={"name": "", "page": ""}),
    "GET /clubs/{club_id}/members/{player_id}": FOR_OWNERS,
    "POST /clubs/{club_id}/members/{player_id}": row("404 404 403 302", {"measure": "promote"}),
    "GET /clubs/{club_id}/settings": FOR_OWNERS,
    "POST /clubs/{club_id}/settings": row(
        "404 404 403 302",
        {"club_name": "Theirs", "emblem": "owl", "colour": "red", "league_measure": "moves"},
    ),
    "GET /clubs/{club_id}/chat": FOR_OWNERS,
    "POST /clubs/{club_id}/chat": FOR_OWNERS._replace(body={"address": "", "language": "en"}),
    "POST /clubs/{club_id}/chat/disconnect": row("404 404 403 302"),
    "GET /clubs/{club_id}/renew": FOR_OWNERS,
    "POST /clubs/{club_id}/renew": row("404 404 403 302"),
    "GET /clubs/{club_id}/delete": FOR_OWNERS,
    "POST /clubs/{club_id}/delete": row("302 302 403 302"),
    "GET /clubs/{club_id}/leave": FOR_MEMBERS,
    "POST /clubs/{club_id}/leave": SENT_ON,
    "GET /friends": FOR_PLAYERS,
    "POST /friends": anyone(302, {"drop": "{seated}", "restore": ""}),
}

# The tournament is the host's, and for their club.
PLAN = {"deals": 1, "duration_s": 600, "time_limit_s": 600, "variant": "freecell"}
TOURNAMENTS = {
    "POST /api/v1/tournaments": row("401 201 201 201", PLAN | {"name": "Cup", "key": "k"}),
    "GET /api/v1/tournaments/{tournament_id}": FOR_MEMBERS,
    "DELETE /api/v1/tournaments/{tournament_id}": row("401 404 403 204"),
    "POST /api/v1/tournaments/{tournament_id}/stop-repeating": row("401 404 403 200"),
    "POST /api/v1/tournaments/{tournament_id}/deals/{position}/attempt": row("401 404 200 200"),
    "GET /api/v1/tournaments/{tournament_id}/standings": FOR_MEMBERS._replace(body={"all": "true"}),
    "GET /tournaments": anyone(200, {"club": ""}),
    "POST /tournaments": anyone(
        302, PLAN | {"title": "Cup", "club": "", "starts_at": "", "zone": "", "press": ""}
    ),
    "GET /tournaments/{tournament_id}": FOR_MEMBERS._replace(body={"after": "", "all": ""}),
    "GET /tournaments/{tournament_id}/play": row("404 404 302 302"),
    "POST /tournaments/{tournament_id}/play": row("404 404 200 200", {"deal": "1"}),
    "GET /tournaments/{tournament_id}/deals/{position}": FOR_MEMBERS._replace(body={"page": ""}),
    "GET /tournaments/{tournament_id}/standings.csv": FOR_MEMBERS._replace(body={"all": ""}),
    "GET /tournaments/{tournament_id}/screen": FOR_MEMBERS,
    "POST /tournaments/{tournament_id}/stop-repeating": row("404 404 403 302"),
    "POST /tournaments/{tournament_id}/cancel": row("404 404 403 302"),
}

ACCOUNTS = {
    "GET /account": OPEN,
    "GET /account/sign-up": row("200 200 200 302"),
    "POST /account/sign-up": row(
        "302 302 302* 302",
        {"name": "Nina", "password1": PASSWORD, "password2": PASSWORD, "email": ""},
    ),
    "GET /account/sign-in": OPEN,
    "POST /account/sign-in": anyone(200, {"username": "Hilda", "password": "a guess", "next": ""}),
    "POST /account/sign-out": SENT_ON,
    "GET /account/password": FOR_ACCOUNTS,
    "POST /account/password": anyone(302, {"old_password": PASSWORD} | NEW_PASSWORD),
    "GET /account/reset": OPEN,
    "POST /account/reset": anyone(302, {"email": "hilda@example.org"}),
    "GET /account/reset/{uidb64}/{token}": SENT_ON,
    "POST /account/reset/{uidb64}/{token}": anyone(302, NEW_PASSWORD),
    "GET /account/guest": SENT_ON,
    "POST /account/guest": anyone(302, {"games": "bring"}),
    "GET /account/username": FOR_ACCOUNTS,
    "POST /account/username": row("302 302 302 302*", {"username": "Nina", "password": PASSWORD}),
    "GET /account/email": FOR_ACCOUNTS,
    "POST /account/email": anyone(302, {"email": "h@example.org", "password": PASSWORD}),
    "GET /account/privacy": FOR_PLAYERS,
    "POST /account/privacy": anyone(302, {"unlisted": "on"}),
    "GET /account/data": FOR_PLAYERS,
    "GET /account/delete": FOR_PLAYERS,
    "POST /account/delete": row("302 302 302* 302*", {"password": PASSWORD}),
    "GET /account/tokens": FOR_PLAYERS,
    "POST /account/tokens": anyone(302, {"name": "A script", "press": ""}),
    "POST /account/tokens/{token_id}/revoke": SENT_ON,
    "GET /account/continue": SENT_ON,
    "POST /account/continue": SENT_ON,
    "GET /continue": OPEN,
    "POST /continue": anyone(302, {"link": "http://example.org/continue/abc"}),
    "GET /continue/{secret}": row("200 200 200 302"),
    "POST /continue/{secret}": row("302 302 302 302", lobby="302 302 302* 302"),
}

# Nobody in the scene is a moderator. Those without an account are sent to sign in.
FOR_MODERATORS = row("302 302 302 403")
MODERATION = {
    "GET /players/{player_id}/report": anyone(200, {"game": "", "sent": ""}),
    "POST /players/{player_id}/report": anyone(302, {"about": "name", "note": ""}),
    "GET /moderation": FOR_MODERATORS,
    "GET /moderation/log": FOR_MODERATORS,
    "GET /moderation/players": FOR_MODERATORS,
    "GET /moderation/players/{player_id}": FOR_MODERATORS,
    "GET /moderation/players/{player_id}/{remedy}": FOR_MODERATORS,
    "POST /moderation/players/{player_id}/{remedy}": FOR_MODERATORS,
}

OPERATION = {
    "GET /healthz": OPEN,
    "GET /metrics": anyone(404),
    "GET /api/schema": OPEN,
    "GET /api/docs": OPEN,
    "GET /api/": anyone(404),
    "POST /api/": anyone(404),
    "GET /admin/login/": OPEN,
    "POST /admin/login/": anyone(200, {"username": "Hilda", "password": PASSWORD}),
}

# Each sends everyone but staff to sign in, whatever the method.
ADMIN = [
    "/admin/",
    "/admin/logout/",
    "/admin/password_change/",
    "/admin/password_change/done/",
    "/admin/autocomplete/",
    "/admin/jsi18n/",
    "/admin/r/{content_type_id}/{object_id}/",
    "/admin/{app_label}/",
    "/admin/{url}",
    *(
        f"/admin/{model}/{view}"
        for model in ("auth/group", "accounts/player", "games/race", "games/game")
        for view in (
            "",
            "add/",
            *(f"{{object_id}}/{end}" for end in ("", "history/", "delete/", "change/")),
        )
    ),
]

ROWS = {
    tuple(call.split()): each
    for call, each in {
        **{call.replace(" ", " /api/v1"): each for call, each in API.items()},
        **PAGES,
        **CLUBS,
        **TOURNAMENTS,
        **ACCOUNTS,
        **MODERATION,
        **OPERATION,
        **{f"{method} {route}": SENT_ON for route in ADMIN for method in ("GET", "POST")},
    }.items()
}


def send(scene, role, method, route, *, body=None, values=None, checks_csrf=False, **options):
    """Make a row's call. `body` and `values` replace some of its fields and parameters."""
    own = ROWS[method, route].body if (method, route) in ROWS else {}
    ids = {"{seated}": scene.seated.pk, "{code}": scene.code}
    fields = {name: ids.get(str(value), value) for name, value in own.items()} | (body or {})
    path, client = address(route, scene.values | (values or {})), scene.browser(role, checks_csrf)
    if route.startswith("/api/") and method != "GET":
        return client.generic(method, path, json.dumps(fields), "application/json", **options)
    form = urlencode(fields, errors="surrogatepass")
    if method == "GET":
        return client.generic(method, path, QUERY_STRING=form, **options)
    return client.generic(method, path, form, "application/x-www-form-urlencoded", **options)
