"""The WebSockets: one follows a race and carries its moves, and one waits for a quick match."""

# An ASGI extension that server/web offers. Its `send` writes a text frame without being awaited.
SEND_NOW = "fricelle.send_now"
