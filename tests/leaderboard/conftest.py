import pytest

from games.archive.writing import archive
from games.codes import new_code
from games.freecell.deals import deal
from games.freecell.rules import Rules
from games.live.endings import GameEnded
from games.live.race import GameStatus, Kind, Options, Progress, Race
from server.accounts.ids import new_id


@pytest.fixture
def finish(db):
    """Archive a game that ended after `time_ms`, and return its id."""

    def finish(player, time_ms, *, number=1, status=GameStatus.WON, starts_at=1, **rules):
        game_id = new_id()
        race = Race(
            code=new_code(),
            kind=Kind.SOLO,
            options=Options(Rules(**rules), countdown_s=0),
            deal=number,
            typed_by=None,
            host=player.pk,
            created_at=starts_at,
            progress={game_id: Progress(deal(number), status, moves=80, at_ms=time_ms)},
            now=starts_at,
        )
        race = race.join(player.pk, player.name, game_id).start(player.pk)
        archive(GameEnded(race, race.seats[0], []))
        return game_id

    return finish
