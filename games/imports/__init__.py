"""Solutions brought in from elsewhere. They are not games, so no board ever hears of them."""
