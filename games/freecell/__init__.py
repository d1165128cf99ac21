"""FreeCell itself: cards, deals, boards and rules. No Django, no Redis and no clock."""
