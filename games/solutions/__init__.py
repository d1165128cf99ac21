"""Solutions and boards as people write them down. Pure, so that `fricelle verify` starts fast."""
