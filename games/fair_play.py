"""Wins too quick for a human hand. Good players take 20 to 40 seconds, and are well clear."""

from games.live.seats import GameStatus, Progress

QUICKEST_WIN_MS = 5000
MOST_MOVES_A_SECOND = 6


def is_suspect(progress: Progress) -> bool:
    """The closing foundation moves are left out, since the table makes them all at once."""
    if progress.flagged is not None:
        return progress.flagged
    paced_moves = progress.moves - progress.closing_moves
    return progress.status is GameStatus.WON and (
        progress.at_ms < QUICKEST_WIN_MS
        or paced_moves * 1000 > MOST_MOVES_A_SECOND * progress.at_ms
    )
