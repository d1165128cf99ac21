"""The template tags of the moderators' pages, and of what players see of their decisions."""

from django import template
from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from frontend.moderation.deciding import WORDS
from games.models import Game
from games.moderation import reports
from games.moderation.models import Remedy
from games.moderation.remedies import remedies_for_win
from server.accounts.models import Player

register = template.Library()

register.filter(remedies_for_win)


@register.simple_tag
def open_cases(moderator: Player) -> int:
    return reports.subjects(moderator.pk).count()


@register.simple_tag(takes_context=True)
def remedy_link(
    context: template.Context, remedy: str, player: Player, game: Game | None = None
) -> SafeString:
    """Render the way to a remedy's question, which leads back to this page."""
    query = ({"game": game.pk} if game else {}) | {"next": context["request"].get_full_path()}
    address = reverse("decide", args=[player.pk, remedy], query=query)
    return format_html('<a class="button" href="{}">{}</a>', address, WORDS[Remedy(remedy)].button)


@register.filter
def moves_a_second(game: Game) -> float:
    return game.moves * 1000 / max(1, (game.time_ms or 0) - game.delay_ms)


@register.filter
def is_of_suspended_guest(request: HttpRequest) -> bool:
    """Whether this signed-out browser's session is theirs. An account is told when it signs in."""
    player_id = request.session.get(SESSION_KEY)
    guests = Player.objects.filter(username=None, merged_into=None, is_active=False)
    guest = guests.filter(pk=player_id).first() if player_id else None
    return guest is not None and not guest.is_erased
