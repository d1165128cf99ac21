class LaunchError(Exception):
    """The server cannot start. The message names the cause and says what to do."""
