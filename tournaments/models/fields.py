"""Kinds of column that several tables share."""

from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models


def between(low: int, high: int) -> list[Any]:
    return [MinValueValidator(low), MaxValueValidator(high)]


def unique_constraint(name: str, *fields: str) -> models.UniqueConstraint:
    return models.UniqueConstraint(fields=fields, name=name)
