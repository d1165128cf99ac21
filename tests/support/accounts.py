"""Accounts, and signing in to them through the pages."""

from django.contrib.auth import get_user
from django.test import Client

from server.accounts import lifecycle

PASSWORD = "four free cells"


def new_account(name="Ann", email=""):
    return lifecycle.sign_up(None, name, PASSWORD, email)


def browser_of(player):
    client = Client()
    client.force_login(player)
    return client


def sign_in(client, name="Ann", password=PASSWORD):
    return client.post("/account/sign-in", {"username": name, "password": password})


def player_in(client):
    """The id of whoever the client is signed in as, or None."""
    return get_user(client).pk
