from django.dispatch import Signal

# Sent once for each game, with `game`, inside the transaction that stores its history.
game_archived = Signal()
