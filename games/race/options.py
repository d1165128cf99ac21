"""What a race's host chooses.

An option that is declared here is stored in Redis and SQL, read from requests, sent with every
race and described in the OpenAPI document. It needs a default, which older records then get.
"""

from typing import Annotated, Any, Self

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from games.freecell.rules import Rules, Variant
from games.solver.difficulty import Difficulty

MIN_TIME_LIMIT_S = 5
MAX_TIME_LIMIT_S = 7200
MAX_ROUNDS = 15
MAX_FIRST_TO = 8


def about(description: str, host_may_choose: tuple[int, int] | None = None) -> Meta:
    """Describe a field. The range binds requests only, since a solo game lasts much longer."""
    return Meta(description=description, extra={"range": host_may_choose})


class Options(Struct, frozen=True, kw_only=True):
    variant: Variant = field(name="variant", default=Variant.FREECELL)
    autoplay: Annotated[bool, about("Whether safe cards go home after each move.")] = field(
        name="autoplay", default=True
    )
    countdown_s: Annotated[int, about("From Start until the cards turn.", (0, 30))] = field(
        name="countdown_s", default=5
    )
    time_limit_s: Annotated[
        int, about("From the start until time is up.", (MIN_TIME_LIMIT_S, MAX_TIME_LIMIT_S))
    ] = field(name="time_limit_s", default=1800)
    open_boards: Annotated[bool, about("Whether spectators see the cards.")] = field(
        name="open_boards", default=False
    )
    rated: Annotated[
        bool, about("Needs a drawn deal, closed boards, no handicap and a listed race.")
    ] = field(name="rated", default=False)
    unlisted: Annotated[bool, about("Whether it is kept off public lists and boards.")] = field(
        name="unlisted", default=False
    )
    host_plays: Annotated[
        bool, about("With false the host has no seat, and sees everyone's cards unless rated.")
    ] = field(name="host_plays", default=True)
    generated_names: Annotated[
        bool, about("Whether all but the host are shown by names that the server makes up.")
    ] = field(name="generated_names", default=False)
    ready_check: Annotated[bool, about("Whether players are asked if they are ready.")] = field(
        name="ready_check", default=False
    )
    difficulty: Annotated[Difficulty | None, about("What the server is to draw. Null for any.")] = (
        field(name="difficulty", default=None)
    )
    rounds: Annotated[int | None, about("Makes it a series of so many deals.", (1, MAX_ROUNDS))] = (
        field(name="rounds", default=None)
    )
    first_to: Annotated[
        int | None, about("Makes it a series that ends at so many wins.", (1, MAX_FIRST_TO))
    ] = field(name="first_to", default=None)

    @property
    def rules(self) -> Rules:
        """The rules of a seat that has no handicap."""
        return Rules(self.variant, autoplay=self.autoplay)

    @property
    def rules_out_rating(self) -> bool:
        return self.open_boards or self.unlisted

    def adjusted(self, **changes: Any) -> Self:
        """These options with some changed. Choosing one length for a series clears the other."""
        if changes.get("rounds") or changes.get("first_to"):
            changes = {"rounds": None, "first_to": None} | changes
        return replace(self, **changes)
