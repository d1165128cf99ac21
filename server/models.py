from django.db import models


class SecretFingerprint(models.Model):
    """The one row by which processes find out that they share a database but not a secret."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    digest = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.digest
