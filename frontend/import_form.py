from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from frontend.forms import DealField, VariantField
from games.freecell.board import Board
from games.imports.storing import MAX_MOVES, MAX_SOLUTIONS
from games.models import VARIANT_NAMES
from games.solutions.boards import read_board
from games.solutions.budget import Budget
from games.solutions.faults import Fault, UnreadableError
from games.solutions.reading import Solution, Start, read_solutions
from games.solutions.text import MAX_BYTES, decode, require_size
from games.solutions.wording import explain_fault, with_suit_signs

_AS_TYPED = {"spellcheck": "false", "autocapitalize": "off", "autocomplete": "off"}


class ImportForm(forms.Form):
    # Not stripped, so that a message's line number is the one that its reader would count.
    text = forms.CharField(
        label=_("Solutions"),
        required=False,
        strip=False,
        widget=forms.Textarea(
            {"rows": 9, "placeholder": "#1 Ada\n5a 5b 5c 5d b2 8b …", **_AS_TYPED}
        ),
    )
    file = forms.FileField(label=_("Or a text file, up to 1 MB"), required=False)
    deal = DealField(required=False)
    variant = VariantField()
    board = forms.CharField(
        label=_("The board, in columns or rows"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 8, **_AS_TYPED}),
    )

    solutions: list[Solution]

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        variant = self.fields["variant"]
        assert isinstance(variant, VariantField)
        variant.choices = [("", _("Automatic")), *VARIANT_NAMES.items()]
        variant.empty_value = None

    @property
    def size(self) -> int:
        """About how many bytes there are to read."""
        file = self.files.get("file")
        typed = sum(len(self.data.get(name, "")) for name in ("text", "board"))
        return min(typed + (getattr(file, "size", None) or 0), MAX_BYTES)

    def clean_board(self) -> Board | None:
        text: str = self.cleaned_data["board"]
        try:
            return read_board(text) if text.strip() else None
        except UnreadableError as error:
            raise ValidationError(explain_fault(error, gettext, with_suit_signs)) from None

    def clean(self) -> None:
        if self.errors:
            return
        text, file = self.cleaned_data["text"], self.cleaned_data["file"]
        if file and text.strip():
            self.add_error("file", gettext("Paste solutions or choose a file, not both."))
        elif self.cleaned_data["deal"] and self.cleaned_data["board"]:
            self.add_error("board", gettext("Give a deal number or a board, not both."))
        else:
            try:
                self._read(text, file)
            except ValidationError as error:
                self.add_error("file" if file else "text", error)

    def _read(self, text: str, file: UploadedFile | None) -> None:
        deal, board = self.cleaned_data["deal"], self.cleaned_data["board"]
        given = Start.of_deal(deal) if deal else Start(board) if board else None
        try:
            if file:
                text = decode(file.read(MAX_BYTES + 1))
            else:
                require_size(text.encode())
            self.solutions = read_solutions(text, given, Budget(MAX_SOLUTIONS, MAX_MOVES))
        except UnreadableError as error:
            raise ValidationError(explain_fault(error, gettext, with_suit_signs)) from None


def too_large_message() -> str:
    return explain_fault(UnreadableError(Fault.TOO_LARGE), gettext)
