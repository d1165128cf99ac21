"""A series is a chain of races. Each carries the standings that it began with."""
