"""How the leaderboards hear of results. Each is sent inside the transaction that stores them."""

from django.dispatch import Signal

# Once for each game, with `game`. Its player's row is locked.
game_archived = Signal()

# Once for each race, with `race`, when all its games have their places. Their players are locked.
race_archived = Signal()

# With `player`, whose games are no longer what they were: merged, or cleared of a flag.
games_changed = Signal()
