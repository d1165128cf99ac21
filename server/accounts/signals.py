"""The signals that tell other apps of changes to a player. Each is sent inside its transaction."""

from django.dispatch import Signal

# With `player`, who has a new or hidden name, has become an account, or has been deleted.
player_changed = Signal()

# With `player`, who has just been deleted. `player_changed` follows.
player_erased = Signal()

# With `guest` and `account`, once `guest.merged_into` is saved. Both rows are locked.
players_merged = Signal()

# With `guest` and `account`, before they are merged. Each receiver returns the days on which that
# would take away a ranked result.
merge_considered = Signal()

# With `guest` and `account`, when the guest's browser signs in and chooses not to merge them. Both
# rows are locked.
guest_left_behind = Signal()
