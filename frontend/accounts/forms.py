"""The forms of the account pages."""

import re
from typing import Any

from django import forms
from django.contrib.auth import authenticate, password_validation
from django.contrib.auth import forms as auth_forms
from django.core.exceptions import ValidationError
from django.core.mail import EmailMessage
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from frontend.accounts.mail import send_soon
from server.accounts.likeness import MAX_NAME_LENGTH, case_key
from server.accounts.models import Player, Token
from server.accounts.throttling import RESET_MAILS
from server.accounts.visits import current_player

MAX_TOKENS = 20

# Django 5.2 reworded this and lost its Norwegian. Naming it here puts it in our own catalogue.
_TOO_SHORT = ngettext_lazy(
    "This password is too short. It must contain at least %d character.",
    "This password is too short. It must contain at least %d characters.",
)


def _password_field(label: Any, autocomplete: str) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(label=label, strip=False, widget=widget)


def _email_field(label: Any, *, required: bool) -> forms.EmailField:
    widget = forms.EmailInput({"autocomplete": "email"})
    return forms.EmailField(label=label, required=required, max_length=254, widget=widget)


class SignUpForm(forms.Form):
    name = forms.CharField(
        label=_("Your name"), widget=forms.TextInput({"autocomplete": "username"})
    )
    password1 = _password_field(_("Password"), "new-password")
    password2 = _password_field(_("Password again"), "new-password")
    email = _email_field(_("E-mail (optional)"), required=False)

    def __init__(self, guest: Player | None, *, asks_email: bool, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.player = guest or Player()
        if not asks_email:
            del self.fields["email"]

    def clean_name(self) -> str:
        return self.player.validate_account_name(self.cleaned_data["name"])

    def clean_password1(self) -> str:
        password: str = self.cleaned_data["password1"]
        password_validation.validate_password(
            password, Player(username=self.cleaned_data.get("name"))
        )
        return password

    def clean_password2(self) -> None:
        if self.cleaned_data["password2"] != self.data.get("password1"):
            raise ValidationError(_("The two passwords differ."))


class SignInForm(auth_forms.AuthenticationForm):
    error_messages = {
        **auth_forms.AuthenticationForm.error_messages,
        "invalid_login": _("No account has this name and password."),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # The name as typed, since normalising may take it past the length that a name can have.
        self.fields["username"] = forms.CharField(
            label=_("Your name"), max_length=MAX_NAME_LENGTH, widget=self.fields["username"].widget
        )


class ConfirmedForm(forms.Form):
    """Asks an account for its password, so that a borrowed browser cannot take it over."""

    password = _password_field(_("Your password"), "current-password")

    def __init__(self, request: HttpRequest, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.request = request
        player = current_player(request)
        if not (player and player.is_account):
            del self.fields["password"]

    def clean_password(self) -> None:
        _confirm(self.request, self.cleaned_data["password"])


class EmailForm(ConfirmedForm):
    email = _email_field(_("E-mail (optional)"), required=False)

    field_order = ["email", "password"]


class UsernameForm(ConfirmedForm):
    username = forms.CharField(
        label=_("New sign-in name"), widget=forms.TextInput({"autocomplete": "username"})
    )

    field_order = ["username", "password"]


class HandoverLinkForm(forms.Form):
    link = forms.CharField(
        label=_("Link"), widget=forms.TextInput({"autocomplete": "off", "inputmode": "url"})
    )

    def clean_link(self) -> str:
        """Return the secret in the pasted link."""
        if found := re.search(r"/continue/([\w-]+)", self.cleaned_data["link"], re.ASCII):
            return found[1]
        raise ValidationError(_("That is not such a link. It has /continue/ in it."))


class PasswordChangeForm(auth_forms.PasswordChangeForm):
    def __init__(self, request: HttpRequest, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.request = request

    def clean_old_password(self) -> str:
        _confirm(self.request, self.cleaned_data["old_password"])
        return ""


class PasswordResetForm(auth_forms.PasswordResetForm):
    email = _email_field(_("E-mail"), required=True)

    def get_users(self, email: str) -> list[Any]:
        """Return the accounts to mail, or none once the address has reached its rate limit.

        The page says the same either way.
        """
        accounts = list(super().get_users(email))
        return [] if accounts and RESET_MAILS.spend(case_key(email)) else accounts

    def send_mail(
        self,
        subject_template_name: str,
        email_template_name: str,
        context: dict[str, Any],
        from_email: str | None,
        to_email: str,
        html_email_template_name: str | None = None,
    ) -> None:
        subject = render_to_string(subject_template_name, context).strip()
        body = render_to_string(email_template_name, context)
        send_soon(EmailMessage(subject, body, from_email, [to_email]), context["user"].pk)


class TokenForm(forms.Form):
    name = forms.CharField(
        label=_("What is the token for?"),
        max_length=MAX_NAME_LENGTH,
        widget=forms.TextInput({"autocomplete": "off"}),
    )

    def __init__(self, player: Player, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.player = player

    def clean_name(self) -> str:
        if Token.objects.filter(player=self.player).count() >= MAX_TOKENS:
            raise ValidationError(_("You have as many tokens as one can. Revoke one first."))
        return str(self.cleaned_data["name"])


def _confirm(request: HttpRequest, password: str) -> None:
    if not authenticate(request, username=request.user.get_username(), password=password):
        raise ValidationError(_("That is not your password."))
