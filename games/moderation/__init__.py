"""Players' reports, what moderators can do about them, and the log of that."""
