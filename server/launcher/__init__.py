"""Runs the web server, the worker and Redis on one machine. The launcher never loads Django."""
