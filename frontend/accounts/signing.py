"""Signing up, in and out."""

from contextlib import suppress
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import authenticate
from django.contrib.auth import views as auth_views
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.hashers import get_hasher
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from frontend.accounts.access import (
    PlayerRequest,
    for_accounts,
    for_those_without_an_account,
    next_path,
)
from frontend.accounts.forms import SignInForm, SignUpForm
from frontend.accounts.merging import sign_in_or_ask
from frontend.presses import new_press_key, press_key
from server.accounts import lifecycle
from server.accounts.backends import THROTTLED, remember_browser
from server.accounts.ids import derived_secret
from server.accounts.models import NAME_TAKEN, Player
from server.accounts.names import is_reserved
from server.accounts.throttling import PASSWORD_CHECKS, address_of
from server.accounts.visits import current_player


@sensitive_post_parameters()
@never_cache
@for_those_without_an_account
def sign_up(request: HttpRequest) -> HttpResponse:
    guest = current_player(request)
    form = SignUpForm(
        guest,
        asks_email=settings.SENDS_MAIL,
        data=request.POST or None,
        initial={"name": guest.name if guest and not is_reserved(guest.name) else ""},
    )
    account = None
    # The new password's salt comes from the form's key, and so shows which form made the account.
    salt = derived_secret("sign-up", press_key(request) or new_press_key())
    if form.is_valid():
        typed = form.cleaned_data
        PASSWORD_CHECKS.require(address_of(request))
        try:
            account = lifecycle.sign_up(
                guest, typed["name"], typed["password1"], typed.get("email", ""), salt
            )
        except ValidationError as taken_meanwhile:
            form.add_error("name", taken_meanwhile)
    if account := account or _made_by_first_press(request, form, salt):
        messages.success(request, _("Your account is ready."))
        return sign_in_or_ask(request, account, next_path(request) or reverse("account"))
    return render(request, "fricelle/accounts/sign_up.html", {"form": form})


def _made_by_first_press(request: HttpRequest, form: SignUpForm, salt: str) -> Player | None:
    """Return the account that this same form made a moment ago, if it was sent twice.

    The name and the password alone do not tell: two pupils may be given the same.
    """
    if not (form.has_error("name", NAME_TAKEN) and len(form.errors) == 1):
        return None
    name, password = request.POST["name"].strip(), request.POST["password1"]
    with suppress(ValidationError):
        account = authenticate(request, username=name, password=password)
        if account and get_hasher().decode(account.password)["salt"] == salt:
            return account
    return None


class SignInView(auth_views.LoginView):
    form_class = SignInForm
    template_name = "fricelle/accounts/sign_in.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(sends_mail=settings.SENDS_MAIL, **kwargs)

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        return sign_in_or_ask(self.request, form.get_user(), self.get_success_url())

    def form_invalid(self, form: AuthenticationForm) -> HttpResponse:
        response = super().form_invalid(form)
        if form.has_error(NON_FIELD_ERRORS, THROTTLED):
            response.status_code = HTTPStatus.TOO_MANY_REQUESTS
        return response


@for_accounts  # A guest who signed out could never come back.
def sign_out(request: PlayerRequest) -> HttpResponseBase:
    account = request.user
    response = auth_views.LogoutView.as_view()(request)
    remember_browser(response, account)
    return response
