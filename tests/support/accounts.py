"""Accounts, and signing in to them through the pages."""

from copy import deepcopy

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


def copy_of(client):
    """The same browser, for a request that leaves before the answer to another has come."""
    other = Client()
    other.cookies = deepcopy(client.cookies)
    return other


def sign_in(client, name="Ann", password=PASSWORD):
    return client.post("/account/sign-in", {"username": name, "password": password})


def player_in(client):
    """The id of whoever the client is signed in as, or None."""
    return get_user(client).pk
