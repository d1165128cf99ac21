"""What a race's places say of its players. Pure."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from openskill.models import BradleyTerryPart

from games.race.state import MAX_SEATS

NEWCOMER_RACES = 3
PROVISIONAL_RACES = 5

# This model averages over opponents, so a race of fifty moves a rating no more than a duel can.
_MODEL = BradleyTerryPart(mu=1500, sigma=200, beta=100, tau=6, window_size=MAX_SEATS)


class Finish(NamedTuple):
    place: int
    is_solved: bool


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    # Rated races in which the player solved the deal. Giving up proves nothing.
    experience: int = 0
    newcomer_races: int = 0

    @property
    def rating(self) -> int:
        return round(self.mu)

    @property
    def is_provisional(self) -> bool:
        return self.experience < PROVISIONAL_RACES

    @property
    def is_newcomer(self) -> bool:
        return self.experience < NEWCOMER_RACES


def rate(skills: Sequence[Skill], finishes: Sequence[Finish]) -> list[Skill]:
    """Return each player's skill after a race."""
    teams = [[_MODEL.rating(skill.mu, skill.sigma)] for skill in skills]
    rated = _MODEL.rate(teams, ranks=[finish.place for finish in finishes])
    updated = []
    for index, (skill, finish, (new,)) in enumerate(zip(skills, finishes, rated, strict=True)):
        others = [*skills[:index], *skills[index + 1 :]]
        weight = _weight_against(others, skill)
        updated.append(
            Skill(
                skill.mu + weight * (new.mu - skill.mu),
                skill.sigma + weight * (new.sigma - skill.sigma),
                skill.experience + finish.is_solved,
                skill.newcomer_races + any(other.is_newcomer for other in others),
            )
        )
    return updated


def _weight_against(others: Sequence[Skill], own: Skill) -> float:
    """Return the share of a rating change that counts against these opponents.

    A newcomer costs nothing to make, so each race with one counts half as much as the last. That
    holds for losses too, or whoever often races new friends would lose rating by it.
    """
    return fmean(0.5**own.newcomer_races if other.is_newcomer else 1 for other in others)
