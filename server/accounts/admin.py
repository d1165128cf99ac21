from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from server.accounts import lifecycle
from server.accounts.models import Player
from server.accounts.visits import current_player, merge_current_guest, renew_browser_secret


class LoginForm(AdminAuthenticationForm):
    """The admin's sign-in, which merges the browser's guest as the site's own does."""

    def confirm_login_allowed(self, user: Player) -> None:
        super().confirm_login_allowed(user)
        if self.request and (guest := current_player(self.request)):
            if lifecycle.days_lost_by_merging(guest, into=user):
                raise ValidationError(
                    _(
                        "This browser’s guest has played a daily that you have. Sign in at "
                        "/account/sign-in first, where you can choose what becomes of its games."
                    )
                )
            merge_current_guest(self.request, user)
            renew_browser_secret(self.request)


admin.site.login_form = LoginForm
