"""Solutions brought in from elsewhere. They are not games, so they are on no leaderboard."""
