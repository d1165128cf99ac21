"""What a Topology has archived, read straight from its PostgreSQL."""

from games.store import keys
from tests.support.engine import entries_in
from tests.support.server import wait_for

_BOARDS = (
    "SELECT board, player_id, views, score, tiebreak, game_id FROM leaderboard_standing",
    "SELECT board, start, views, size FROM leaderboard_band WHERE size > 0",
    "SELECT variant, deal, games FROM leaderboard_dealtally",
    "SELECT game_id, mu, sigma FROM leaderboard_ratingchange",
)


def query(site, sql, *arguments):
    with site.postgres.connect() as connection:
        return connection.execute(sql, arguments or None).fetchall()


def await_archive(site):
    wait_for(lambda: len(entries_in(site.redis, keys.endings)) == 0)


def boards(site):
    return [sorted(query(site, sql)) for sql in _BOARDS]


def histories(site, codes):
    sql = "SELECT id, history FROM games_game WHERE race_id = ANY(%s)"
    rows = query(site, sql, codes)
    return {game: [action for _, action in history["actions"]] for game, history in rows}
