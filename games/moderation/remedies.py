"""What a moderator can do about a player or a win. Each is logged, and is harmless to repeat."""

from datetime import timedelta

from django.db import transaction

from games import events
from games.archive import reading
from games.freecell.play import line_of
from games.models import Game
from games.moderation.models import Decision, Remedy, Report
from games.race.history import closing_moves
from games.race.seats import is_suspect
from games.store import race_store
from server.accounts import lifecycle
from server.accounts.models import Handover, Player

# Long enough for the link to go by mail.
RECOVERY_LIFETIME = timedelta(hours=24)


def remedies_for(moderator: Player, player: Player) -> list[Remedy]:
    """What this moderator can do about the player as they are now."""
    if player.merged_into_id or player.bot_pace or player.is_erased:
        return []
    # Only the operator takes a role away, so that moderators cannot lock one another out.
    may_suspend = not (player.may_moderate or player.is_staff) or (
        moderator.is_superuser and moderator != player
    )
    conditions = {
        Remedy.HIDE_NAME: not player.hidden_name,
        Remedy.SHOW_NAME: bool(player.hidden_name),
        Remedy.SUSPEND: player.is_active and may_suspend,
        Remedy.REINSTATE: not player.is_active and may_suspend,
        # An account has its password, which a moderator must not be able to get around.
        Remedy.RECOVER: player.is_active and not (player.is_account or player.is_bot),
    }
    return [remedy for remedy, applies in conditions.items() if applies]


def remedies_for_win(game: Game) -> list[Remedy]:
    """A win that was too quick can be voided too, or be restored to the boards."""
    if game.time_ms is None or game.place is None:
        return []
    return [Remedy.VOID] * (not game.voided) + [Remedy.RESTORE] * game.flagged


def applies(remedy: Remedy, moderator: Player, player: Player, game: Game | None) -> bool:
    if remedy is Remedy.DISMISS:
        return moderator != player and Report.objects.filter(player=player, game=game).exists()
    return remedy in (remedies_for_win(game) if game else remedies_for(moderator, player))


def decide(
    remedy: Remedy, moderator: Player, player: Player, game: Game | None = None, reason: str = ""
) -> bool:
    """Carry out and log a remedy other than a recovery link. False if it no longer applies."""
    judged = game if remedy in (Remedy.VOID, Remedy.RESTORE) else None
    with transaction.atomic():
        if judged:
            events.game_judging.send(Game, game=judged)
        player.lock()
        if game:
            game.refresh_from_db(fields=["flagged", "voided"])
        if is_new := applies(remedy, moderator, player, game):
            _carry_out(remedy, player, game)
            _log(remedy, moderator, player, game, reason)
    if judged and judged.place:
        # Redis keeps a finished race for an hour, and only the archive knows of the decision.
        race_store.discard(judged.race_id)
    return is_new


@transaction.atomic
def issue_recovery_link(moderator: Player, guest: Player, reason: str, key: str) -> str | None:
    """The secret of a link that lets one browser in as the guest. One `key` gives one link."""
    guest.lock()
    if not applies(Remedy.RECOVER, moderator, guest, None):
        return None
    stored = Handover.objects.filter(player=guest).values_list("digest", flat=True)
    before = stored.first()
    secret = Handover.objects.issue(guest, key, RECOVERY_LIFETIME)
    if stored.first() != before:
        _log(Remedy.RECOVER, moderator, guest, None, reason)
    return secret


def _carry_out(remedy: Remedy, player: Player, game: Game | None) -> None:
    match remedy:
        case Remedy.VOID | Remedy.RESTORE if game:
            # Undoing a void puts back the flag for speed, which a second restoring clears.
            game.flagged = remedy is Remedy.VOID or (game.voided and _was_too_quick(game))
            game.voided = remedy is Remedy.VOID
            game.save(update_fields=["flagged", "voided"])
            events.games_changed.send(Game, player=player)
            events.game_judged.send(Game, game=game)
        case Remedy.HIDE_NAME:
            lifecycle.hide_name(player)
        case Remedy.SHOW_NAME:
            lifecycle.restore_name(player)
        case Remedy.SUSPEND | Remedy.REINSTATE:
            lifecycle.set_active(player, remedy is Remedy.REINSTATE)
    # A suspension closes no case, since the wins would come back with its end.
    if remedy in (Remedy.VOID, Remedy.HIDE_NAME, Remedy.DISMISS):
        player.reports_against.filter(game=game).delete()


def _was_too_quick(game: Game) -> bool:
    closing = closing_moves(line_of(entry.action for entry in reading.history(game.pk)))
    progress = reading.progress_of(game)._replace(closing_moves=closing, flagged=None)
    return not game.player.is_bot and is_suspect(progress)


def _log(remedy: Remedy, moderator: Player, player: Player, game: Game | None, reason: str) -> None:
    Decision.objects.create(
        remedy=remedy, moderator=moderator, player=player, game=game, reason=reason
    )
