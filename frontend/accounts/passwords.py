"""Changing a password, and resetting a forgotten one by e-mail."""

from typing import Any

from django.conf import settings
from django.contrib.auth import views as auth_views
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpResponse
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _

from frontend.accounts.forms import PasswordChangeForm, PasswordResetForm
from frontend.accounts.merging import sign_in_or_ask

_CHANGED = _("Your password is changed, and your other browsers are signed out.")


class ChangeView(SuccessMessageMixin[Any], auth_views.PasswordChangeView):
    form_class = PasswordChangeForm
    template_name = "fricelle/accounts/password.html"
    success_url = reverse_lazy("account")
    success_message = _CHANGED

    def get_form_kwargs(self) -> dict[str, Any]:
        return {**super().get_form_kwargs(), "request": self.request}


class ResetView(SuccessMessageMixin[Any], auth_views.PasswordResetView):
    form_class = PasswordResetForm
    template_name = "fricelle/accounts/reset.html"
    subject_template_name = "fricelle/accounts/reset_subject.txt"
    email_template_name = "fricelle/accounts/reset_mail.txt"
    success_url = reverse_lazy("sign-in")
    success_message = _("If an account has that address, a link is on its way. It lasts an hour.")

    def form_valid(self, form: Any) -> HttpResponse:
        # Never the Host header, with which a stranger could have the link lead to their own site.
        local_url = f"http://localhost:{self.request.get_port()}"
        origin = settings.PUBLIC_URL or settings.NETWORK_URL or local_url
        self.extra_email_context = {"origin": origin}
        return super().form_valid(form)


class ResetConfirmView(SuccessMessageMixin[Any], auth_views.PasswordResetConfirmView):
    template_name = "fricelle/accounts/reset_confirm.html"
    success_url = reverse_lazy("account")
    success_message = _CHANGED

    def form_valid(self, form: Any) -> HttpResponse:
        super().form_valid(form)
        return sign_in_or_ask(self.request, form.user, self.get_success_url())
