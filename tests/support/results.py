"""What a real server's leaderboard says of a race."""

from tests.support.server import wait_for


def ranked_histories(*players):
    """Wait until these players are all on the board of deal 1. Returns the actions of each."""

    def their_games():
        results = players[0].call("GET", "/leaderboards/deals/freecell/1?all=true").body["results"]
        games = {row["player"]["id"]: row["game"] for row in results}
        return all(each.id in games for each in players) and [games[each.id] for each in players]

    games = [players[0].call("GET", f"/games/{game}").body for game in wait_for(their_games)]
    return [[entry.get("move", entry["type"]) for entry in game["history"]] for game in games]
