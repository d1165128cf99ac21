"""People in real browsers."""

# Friends on one network use plain HTTP, where a browser withholds much that localhost is given.
HOST = "fricelle.test"
CHROMIUM_FLAGS = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
PATIENCE_MS = 20_000
