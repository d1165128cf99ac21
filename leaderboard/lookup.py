"""Finds the page of a board that a URL and its query ask for. The pages and the API share this."""

import re
from collections.abc import Mapping
from datetime import date
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from rest_framework import serializers

from games.api.fields import DealNumberField, EnumField
from games.api.requests import Input
from games.clubs.queries import find_membership, member_ids
from games.daily import challenge
from games.deals import days
from games.deals.sealed import secret_day_of
from games.freecell.deals import FIRST_DEAL
from games.freecell.rules import Variant
from leaderboard import boards, deal_map
from leaderboard.boards import Leaderboard, Measure
from leaderboard.friends import friends_of
from leaderboard.leagues.rules import Period
from leaderboard.models import View
from leaderboard.orders import BadCursorError, Cursor, PlayerIds
from leaderboard.ranking import Page, Ranking

_VIEWS = {
    (False, False): View.FAIR,
    (True, False): View.ALL,
    (False, True): View.FAIR_AT_FIRST_SIGHT,
    (True, True): View.ALL_AT_FIRST_SIGHT,
}


class Listing(NamedTuple):
    board: Leaderboard
    page: Page
    filters: dict[str, Any]
    # The board looks empty, but has flagged or assisted results.
    is_all_left_out: bool = False
    # The day whose sealed daily is this board's deal.
    secret_day: date | None = None


class FilterSerializer(Input):
    all = serializers.BooleanField(default=False, help_text="Include flagged and assisted results.")
    friends = serializers.BooleanField(
        default=False, help_text="You, those you have raced, and your clubmates."
    )
    club = serializers.CharField(required=False, help_text="The id of one of your clubs.")
    accounts = serializers.BooleanField(default=False, help_text="Leave out guests.")
    bots = serializers.BooleanField(default=False, help_text="Declared bots in place of people.")
    after = serializers.CharField(required=False, help_text="As given in `next`.")

    def validate_after(self, text: str) -> Cursor:
        try:
            return Cursor.parse(text)
        except BadCursorError:
            raise serializers.ValidationError(_("Follow “next” as it is given.")) from None


class DailyFilterSerializer(FilterSerializer):
    by = serializers.ChoiceField(["time", "moves"], default="time", help_text="What ranks.")


class DealFilterSerializer(DailyFilterSerializer):
    first_sight = serializers.BooleanField(default=False, help_text="Only first-sight games.")


class VariantPathSerializer(Input):
    variant = EnumField(Variant)


class DealRangeSerializer(Input):
    """`from` and `to`, which are read together as `numbers`."""

    def get_fields(self) -> dict[str, Any]:
        return {
            "from": DealNumberField(default=FIRST_DEAL),
            "to": DealNumberField(required=False, help_text="Default: 32,000 deals in all."),
        }

    def validate(self, given: dict[str, int]) -> dict[str, range]:
        if numbers := deal_map.range_between(given["from"], given.get("to")):
            return {"numbers": numbers}
        raise serializers.ValidationError({"to": deal_map.RANGE_RULE})


class PeriodPathSerializer(Input):
    period = EnumField(Period)


class DealPathSerializer(VariantPathSerializer):
    number = DealNumberField()


def deal(query: Mapping[str, str], viewer_id: str | None, **path: str) -> Listing:
    wanted = DealPathSerializer.read(path) | DealFilterSerializer.read(query)
    board = boards.of_deal(wanted["variant"], wanted["number"], Measure(wanted["by"]))
    if day := secret_day_of(wanted["number"]):
        # It looks like any deal that nobody has won, until it is unsealed, and refuses as one does.
        players_asked_for(wanted, viewer_id)
        return Listing(board, Page([], None, []), wanted, secret_day=day)
    return _list(board, wanted, viewer_id)


def daily(query: Mapping[str, str], viewer_id: str | None, day: str) -> Listing:
    wanted = DailyFilterSerializer.read(query) | {"day": read_day(day)}
    measure = Measure.DAILY_MOVES if wanted["by"] == "moves" else Measure.DAILY
    return _list(boards.of_day(wanted["day"], measure), wanted, viewer_id)


def month(query: Mapping[str, str], viewer_id: str | None, month: str) -> Listing:
    wanted = FilterSerializer.read(query) | {"day": read_month(month)}
    return _list(boards.of_month(wanted["day"]), wanted, viewer_id)


def streaks(query: Mapping[str, str], viewer_id: str | None) -> Listing:
    return _list(boards.of_streaks(days.today()), FilterSerializer.read(query), viewer_id)


def win_streaks(query: Mapping[str, str], viewer_id: str | None, **path: str) -> Listing:
    wanted = VariantPathSerializer.read(path) | FilterSerializer.read(query)
    return _list(boards.of_win_streaks(wanted["variant"]), wanted, viewer_id)


def form(query: Mapping[str, str], viewer_id: str | None, **path: str) -> Listing:
    wanted = VariantPathSerializer.read(path) | FilterSerializer.read(query)
    return _list(boards.of_form(wanted["variant"]), wanted, viewer_id)


def ratings(query: Mapping[str, str], viewer_id: str | None, **path: str) -> Listing:
    wanted = VariantPathSerializer.read(path) | FilterSerializer.read(query)
    return _list(boards.of_ratings(wanted["variant"]), wanted, viewer_id)


def read_day(text: str) -> date:
    return _read_date(text, _("Write a real day as YYYY-MM-DD, such as 2026-12-24."))


def read_month(text: str) -> date:
    return _read_date(f"{text}-01", _("Write a month as YYYY-MM, such as 2026-12."))


def _read_date(text: str, advice: str) -> date:
    try:
        # The year 1 has no yesterday, and fromisoformat() also takes week numbers.
        day = date.fromisoformat(text if re.fullmatch(r"[1-9]\d{3}-\d\d-\d\d", text) else "")
    except ValueError:
        raise serializers.ValidationError(advice) from None
    challenge.require_begun(day)
    return day


def _list(board: Leaderboard, wanted: dict[str, Any], viewer_id: str | None) -> Listing:
    among = players_asked_for(wanted, viewer_id)

    def ranking(*, with_all: bool) -> Ranking:
        view = _VIEWS[with_all, wanted.get("first_sight", False)]
        if wanted["accounts"]:
            view |= View.ACCOUNTS
        if wanted["bots"]:
            view |= View.BOTS
        return Ranking(board, view, among)

    page = ranking(with_all=wanted["all"]).page(wanted.get("after"), viewer_id=viewer_id)
    if page.rows or wanted["all"] or "after" in wanted:
        return Listing(board, page, wanted)
    return Listing(board, page, wanted, is_all_left_out=not ranking(with_all=True).is_empty())


def players_asked_for(wanted: dict[str, Any], viewer_id: str | None) -> PlayerIds | None:
    """The players that the filters ask for, or None for everyone. Raises ProblemError."""
    friends = friends_of(viewer_id) if wanted["friends"] else None
    if not wanted.get("club"):
        return friends
    members = member_ids(find_membership(wanted["club"], viewer_id).club_id)
    return members if friends is None else friends.intersection(members)
