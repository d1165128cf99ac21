"""The WebSockets: one follows a race and carries its moves, and one waits for a quick match."""
