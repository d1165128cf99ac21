"""The shapes in which a race can be created. Each is only a start: the lobby has every option."""

from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.race.options import Options


class RaceShape(NamedTuple):
    name: Promise | str
    description: Promise | str
    # One of site/icons.html.
    icon: str
    options: Options


DEFAULT_SHAPE = "race"
RACE_SHAPES = {
    "race": RaceShape(_("One race"), _("One deal. The fastest wins."), "flag", Options()),
    "night": RaceShape(
        _("Race night"), _("Five deals, with points and a podium."), "podium", Options(rounds=5)
    ),
    "classroom": RaceShape(
        _("Classroom"),
        _("You watch, and up to 50 play under made-up names."),
        "people",
        Options(host_plays=False, generated_names=True, unlisted=True, time_limit_s=15 * 60),
    ),
}
