"""What a race's places say of its players. Pure."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from openskill.models import BradleyTerryPart

from games.live.race import MAX_SEATS

NEWCOMER_RACES = 3
PROVISIONAL_RACES = 5

# This model averages over opponents, so a race of fifty moves a rating no more than a duel can.
_MODEL = BradleyTerryPart(mu=1500, sigma=200, beta=100, tau=6, window_size=MAX_SEATS)


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    # Rated races, each counted by its weight.
    experience: float = 0
    newcomers_beaten: int = 0

    @property
    def rating(self) -> int:
        return round(self.mu)

    @property
    def is_provisional(self) -> bool:
        return self.experience < PROVISIONAL_RACES

    @property
    def is_newcomer(self) -> bool:
        return self.experience < NEWCOMER_RACES


def rate(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    teams = [[_MODEL.rating(skill.mu, skill.sigma)] for skill in skills]
    rated = _MODEL.rate(teams, ranks=[*places])
    updated = []
    for skill, place, (new,) in zip(skills, places, rated, strict=True):
        beaten = [other for other, at in zip(skills, places, strict=True) if at > place]
        weight = _weight_of_beating(beaten, skill) if beaten and new.mu > skill.mu else 1
        updated.append(
            Skill(
                skill.mu + weight * (new.mu - skill.mu),
                skill.sigma + weight * (new.sigma - skill.sigma),
                skill.experience + weight,
                skill.newcomers_beaten + any(other.is_newcomer for other in beaten),
            )
        )
    return updated


def _weight_of_beating(beaten: Sequence[Skill], winner: Skill) -> float:
    """A newcomer costs nothing to make, so each win over one counts half as much as the last."""
    return fmean(0.5**winner.newcomers_beaten if other.is_newcomer else 1 for other in beaten)
