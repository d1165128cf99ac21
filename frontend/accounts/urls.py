from django.urls import path

from frontend.accounts import handover, merging, own_data, passwords, signing, tokens
from frontend.accounts.access import for_accounts, needs_mail

urlpatterns = [
    path("account", own_data.overview, name="account"),
    path("account/sign-up", signing.sign_up, name="sign-up"),
    path("account/sign-in", signing.SignInView.as_view(), name="sign-in"),
    path("account/guest", merging.choose, name="choose-merge"),
    path("account/sign-out", signing.sign_out, name="sign-out"),
    path("account/password", for_accounts(passwords.ChangeView.as_view()), name="change-password"),
    path("account/reset", needs_mail(passwords.ResetView.as_view()), name="reset-password"),
    path(
        "account/reset/<uidb64>/<token>",
        needs_mail(passwords.ResetConfirmView.as_view()),
        name="confirm-reset",
    ),
    path("account/username", own_data.change_username, name="change-username"),
    path("account/email", own_data.change_email, name="change-email"),
    path("account/privacy", own_data.privacy, name="privacy"),
    path("account/data", own_data.download, name="download-data"),
    path("account/delete", own_data.delete, name="delete-player"),
    path("account/tokens", tokens.tokens, name="tokens"),
    path("account/tokens/<token_id>/revoke", tokens.revoke, name="revoke-token"),
    path("account/continue", handover.offer, name="offer-handover"),
    path("continue", handover.paste_link, name="paste-handover"),
    path("continue/<secret>", handover.take_over, name="take-over"),
]
