from typing import Self

from django.db import models

from games.solutions.checking import CheckedSolution
from games.solutions.titles import MAX_TITLE_LENGTH
from server.accounts.ids import ID_LENGTH, new_id


class ImportedSolution(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)
    # Solutions that came together share a random id, under which they are listed.
    batch = models.CharField(max_length=ID_LENGTH)
    position = models.PositiveSmallIntegerField()

    remark = models.CharField(max_length=MAX_TITLE_LENGTH, blank=True)
    deal = models.BigIntegerField(null=True)
    layout = models.JSONField()
    variant = models.CharField(max_length=16)
    cells = models.PositiveSmallIntegerField()
    autoplay = models.BooleanField()
    # The legal moves only, as the rules take them.
    line = models.JSONField()

    result = models.CharField(max_length=16)
    home = models.PositiveSmallIntegerField()
    refusal = models.JSONField(null=True)
    notes = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["batch", "position"], name="one_import_to_a_position")
        ]

    def __str__(self) -> str:
        return self.id

    @classmethod
    def from_checked(cls, checked: CheckedSolution, batch: str, position: int) -> Self:
        start, play = checked.solution.start, checked.play
        return cls(
            batch=batch,
            position=position,
            remark=checked.solution.remark,
            deal=start.deal,
            layout=start.board.to_data(),
            variant=play.rules.variant,
            cells=play.rules.cells,
            autoplay=play.rules.autoplay,
            line=[str(move) for move in play.line],
            result=checked.result,
            home=play.board.home,
            refusal=checked.refusal,
            notes=checked.notes,
        )
