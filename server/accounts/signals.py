"""How the apps above hear of changes to a player. Each is sent inside the change's transaction."""

from django.dispatch import Signal

# With `player`, who has a new or hidden name, has become an account, or has been deleted.
player_changed = Signal()

# With `guest` and `account`, once `guest.merged_into` is saved. Both rows are locked.
players_merged = Signal()
