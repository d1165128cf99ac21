"""What the engine announces. Features subscribe, so that the engine need name none of them."""

from django.dispatch import Signal

# With `race`, a RaceState, just before its start is stored in Redis. The start may yet fail, but
# a race that has started was always announced. Receivers must not use SQL.
race_starting = Signal()

# With `game`, a row, once for each game and inside the transaction that stores it. Its player's
# row is locked.
game_archived = Signal()

# With `game`, a row, once for each game that was archived under a seal and inside the transaction
# that opens it. Its player's row is locked.
game_unsealed = Signal()

# With `race`, a row, once for each race and inside the transaction that gives its games their
# places. Their players' rows are locked.
race_archived = Signal()

# With `race`, a RaceState, after that transaction. It comes again if a receiver fails.
race_ended = Signal()

# With `guest` and `account`, inside a merge and before the guest's games become the account's.
games_merging = Signal()

# With `player`, whose stored games are no longer what they were: merged, voided or restored.
games_changed = Signal()

# With `game`, a row, first in a transaction in which a moderator may void or restore it.
game_judging = Signal()

# With `game`, a row, inside the transaction in which a moderator has voided or restored it.
game_judged = Signal()

# With `room_code` and `player_id`, who wants a place in that room, or to watch a private one.
# Receivers raise ProblemError to refuse it.
admission_asked = Signal()

# With `club`, inside the transaction that has changed its members, details or rules.
club_changed = Signal()

# With `club` and `player`, who has sat down at its table while nobody was there.
table_opened = Signal()

# With `club`, `period` ("week" or "month"), `first_day` and `champions` (players, perhaps none),
# once for each season of its league, inside the transaction that finishes it.
season_ended = Signal()

# With `tournament`, a row. The worker sends each of these three once, inside a transaction.
tournament_opened = Signal()

# Also with `unfinished`: the ids of the entrants, or of a club's members, with deals left to play.
tournament_closing = Signal()

# Also with `podium`: a list of (rank, player, wins, total_ms), which is empty if nobody won a deal.
tournament_finished = Signal()
