"""Races in progress: their state in Redis, and the sockets that play and watch them."""
