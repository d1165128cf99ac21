"""Runs the web server, the worker and Redis on one machine. The launcher never loads Django."""


class LaunchError(Exception):
    """The server cannot start. The message names the cause and says what to do."""
