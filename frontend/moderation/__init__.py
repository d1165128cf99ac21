"""The page on which players report, and the moderators' own pages."""
