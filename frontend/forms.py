from collections.abc import Mapping
from datetime import date
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.forms.renderers import TemplatesSetting
from django.http import QueryDict
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.explanations import explain, explain_deal_range
from games.freecell.deals import NoSuchDealError, parse_deal_number
from games.freecell.notation import MalformedMoveError
from games.freecell.play import Action
from games.freecell.rules import Rules, Variant
from games.models import DIFFICULTY_NAMES, MAX_KEY_LENGTH, VARIANT_NAMES
from games.problems import Problem, ProblemError
from games.race.history import MAX_ACTIONS
from games.race.options import MAX_FIRST_TO, MAX_ROUNDS, Options
from games.race.state import RaceState
from games.rooms.queries import follow_code
from games.solver.difficulty import Difficulty
from server.accounts.models import Player


class Renderer(TemplatesSetting):
    field_template_name = "fricelle/forms/field.html"


class DealField(forms.Field):
    widget = forms.TextInput({"inputmode": "numeric", "autocomplete": "off"})

    def __init__(self, *, required: bool = True, **options: Any) -> None:
        options.setdefault("label", _("Deal number"))
        super().__init__(required=required, **options)

    def to_python(self, value: str | None) -> int | None:
        text = (value or "").strip()
        if not text and not self.required:
            return None
        try:
            return parse_deal_number(text)
        except NoSuchDealError:
            raise ValidationError(explain_deal_range()) from None


class VariantField(forms.TypedChoiceField):
    def __init__(self) -> None:
        super().__init__(
            label=_("Game"),
            choices=VARIANT_NAMES.items(),
            coerce=Variant,
            required=False,
            empty_value=Variant.FREECELL,
            error_messages={"invalid_choice": _("There is no game called “%(value)s” here.")},
        )


class NameForm(forms.Form):
    name = forms.CharField(
        label=_("Your name"),
        required=False,
        widget=forms.TextInput({"autocomplete": "nickname", "enterkeyhint": "go"}),
    )

    def __init__(self, player: Player | None, data: QueryDict | None) -> None:
        self.player = player or Player()
        super().__init__(data, initial={"name": self.player.name})

    def clean_name(self) -> str:
        """The name, or nothing to keep the present one or have one made up."""
        typed: str = self.cleaned_data["name"]
        return typed and self.player.validate_name(typed)


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Race code"),
        error_messages={"required": _("Type the six characters that your friend sees.")},
        widget=forms.TextInput(
            {"autocapitalize": "characters", "autocomplete": "off", "spellcheck": "false"}
        ),
    )

    def clean_code(self) -> RaceState:
        # A pasted link will do as well.
        typed = self.cleaned_data["code"].partition("?")[0].rstrip("/").rpartition("/")[2]
        try:
            return follow_code(typed)
        except ProblemError as refusal:
            raise ValidationError(explain(refusal)["message"]) from None


class DealForm(forms.Form):
    number = DealField()
    variant = VariantField()


class SoloForm(forms.Form):
    """The choice of a solo deal. Without a number, the server draws one."""

    number = DealField(required=False)
    variant = VariantField()
    difficulty = forms.TypedChoiceField(
        label=_("Difficulty"),
        choices=[("", _("Any")), *DIFFICULTY_NAMES.items()],
        coerce=Difficulty,
        required=False,
        empty_value=None,
        error_messages={"invalid_choice": _("There is no difficulty called “%(value)s” here.")},
    )
    autoplay = forms.BooleanField(label=_("Send safe cards home automatically"), required=False)

    @property
    def rules(self) -> Rules:
        return Rules(self.cleaned_data["variant"], autoplay=self.cleaned_data["autoplay"])


class StartForm(SoloForm):
    """The table's request for a game's race, which it repeats until it has an answer."""

    key = forms.CharField(required=False, max_length=MAX_KEY_LENGTH)
    # How long ago the first move was made.
    age_ms = forms.IntegerField(required=False, min_value=0)

    def clean_age_ms(self) -> int:
        return self.cleaned_data["age_ms"] or 0


class FinishedGameForm(SoloForm):
    """A whole game that was played without the server."""

    number = DealField()
    key = forms.CharField(max_length=MAX_KEY_LENGTH)
    # With a space between them.
    actions = forms.CharField(max_length=len("restart ") * (MAX_ACTIONS + 1))

    def clean_actions(self) -> list[Action]:
        try:
            return [*map(Action.parse, self.cleaned_data["actions"].split())]
        except MalformedMoveError:
            raise ValidationError(
                explain(ProblemError(Problem.NOT_A_WHOLE_GAME))["message"]
            ) from None


class MapForm(forms.Form):
    """Which deals a map shows, and which of them it lists one by one."""

    variant = VariantField()
    at = DealField(required=False)

    def __init__(self, data: Mapping[str, object]) -> None:
        super().__init__(data)
        # These are no attributes, since "from" is a keyword.
        self.fields["from"] = DealField(required=False, label=_("From"))
        self.fields["to"] = DealField(required=False, label=_("To"))


class ReplaySearchForm(forms.Form):
    player = forms.CharField(label=_("Player"), required=False)
    deal = DealField(required=False)
    variant = forms.ChoiceField(
        label=_("Game"), required=False, choices=[("", _("Any")), *VARIANT_NAMES.items()]
    )
    day = forms.DateField(
        label=_("Day"),
        required=False,
        input_formats=["%Y-%m-%d"],
        validators=[MinValueValidator(date(2000, 1, 1)), MaxValueValidator(date(2999, 1, 1))],
        widget=forms.DateInput({"type": "date"}),
    )
    # The page's tabs choose these two.
    order = forms.ChoiceField(
        required=False, choices={"recent": "", "best": ""}, widget=forms.HiddenInput
    )
    show = forms.ChoiceField(
        required=False, choices={"races": "", "games": ""}, widget=forms.HiddenInput
    )


class OptionsForm(forms.Form):
    """The lobby's options. It is only rendered here: each change goes to the API, to be checked."""

    series = forms.ChoiceField(label=_("Series"), required=False)
    variant = VariantField()
    deal = DealField(required=False)
    difficulty = forms.ChoiceField(
        label=_("Difficulty"), required=False, choices=[("", _("Any")), *DIFFICULTY_NAMES.items()]
    )
    time_limit_s = forms.ChoiceField(label=_("Time limit"))
    countdown_s = forms.ChoiceField(label=_("Countdown"))
    autoplay = forms.BooleanField(label=_("Send safe cards home automatically"), required=False)
    rated = forms.BooleanField(label=_("Rated"), required=False)
    open_boards = forms.BooleanField(label=_("Let spectators see the cards"), required=False)
    unlisted = forms.BooleanField(label=_("Keep it off public lists and boards"), required=False)
    host_plays = forms.BooleanField(label=_("The host plays"), required=False)
    generated_names = forms.BooleanField(label=_("Give out made-up names"), required=False)
    ready_check = forms.BooleanField(label=_("Ask if everyone is ready"), required=False)

    def __init__(self, race: RaceState, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["deal"].widget.attrs["placeholder"] = _("Random")
        self.fields["series"].widget.choices = _series_choices(race.options)
        limits = {minutes * 60 for minutes in (2, 3, 5, 10, 15, 30, 60, 120)}
        self._offer("time_limit_s", limits | {race.options.time_limit_s})
        self._offer("countdown_s", {0, 3, 5, 10, 30, race.options.countdown_s})

    def _offer(self, name: str, durations_s: set[int]) -> None:
        self.fields[name].widget.choices = [(s, _in_words(s)) for s in sorted(durations_s)]


def _series_choices(options: Options) -> list[tuple[str, object]]:
    """The lengths on offer, each as an option's name and number. Only the API offers just one."""
    deals = [
        (f"rounds:{n}", ngettext("%(deals)s deal", "%(deals)s deals", n) % {"deals": n})
        for n in range(min(2, options.rounds or 2), MAX_ROUNDS + 1)
    ]
    wins = [
        (
            f"first_to:{n}",
            ngettext("First to %(wins)s win", "First to %(wins)s wins", n) % {"wins": n},
        )
        for n in range(min(2, options.first_to or 2), MAX_FIRST_TO + 1)
    ]
    return [("", _("Single race")), (gettext("Most points"), deals), (gettext("Most wins"), wins)]


def _in_words(seconds: int) -> str:
    if seconds and seconds % 60 == 0:
        return gettext("%(minutes)s\xa0min") % {"minutes": seconds // 60}
    return gettext("%(seconds)s\xa0s") % {"seconds": seconds}


def first_error(form: forms.Form) -> str:
    return str(next(iter(form.errors.values()))[0])
