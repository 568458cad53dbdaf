"""The rating and age limits of a prize."""

from dataclasses import dataclass

from pairing.categories import ADULTS, AGE_GROUPS


@dataclass(frozen=True, slots=True)
class RatingLimits:
    lowest: int | None = None
    under: int | None = None  # "under 1800" leaves out 1800 itself

    def admit(self, rating: int | None) -> bool:
        """An unrated player counts as below every limit."""
        rating = rating or 0
        return rating >= (self.lowest or 0) and (self.under is None or rating < self.under)


@dataclass(frozen=True, slots=True)
class AgeLimits:
    """On the age reached in the event's year, as FIDE counts: U12 is `oldest=12`."""

    youngest: int | None = None
    oldest: int | None = None

    def admit(self, age: int | None) -> bool:
        if age is None:
            return self.youngest is None and self.oldest is None
        return age >= (self.youngest or 0) and (self.oldest is None or age <= self.oldest)

    def admit_any_adult(self) -> bool:
        """For someone who is only known to be an adult."""
        return self.oldest is None and self.admit(AGE_GROUPS[ADULTS].start)
