"""FIDE's two tables, between a score and a difference in rating."""

from bisect import bisect_left

# fmt: off
# B.02 art. 8.1.1: the rating difference for a score of 50%, 51%, ... 100%.
_DIFFERENCE = (
    0, 7, 14, 21, 29, 36, 43, 50, 57, 65,
    72, 80, 87, 95, 102, 110, 117, 125, 133, 141,
    149, 158, 166, 175, 184, 193, 202, 211, 220, 230,
    240, 251, 262, 273, 284, 296, 309, 322, 336, 351,
    366, 383, 401, 422, 444, 470, 501, 538, 589, 677,
    800,
)
# B.02 art. 8.1.2: the largest lead in rating that expects 50%, 51%, ... 99%.
_LARGEST_LEAD = (
    3, 10, 17, 25, 32, 39, 46, 53, 61, 68,
    76, 83, 91, 98, 106, 113, 121, 129, 137, 145,
    153, 162, 170, 179, 188, 197, 206, 215, 225, 235,
    245, 256, 267, 278, 290, 302, 315, 328, 344, 357,
    374, 391, 411, 432, 456, 484, 517, 559, 619, 735,
)
# fmt: on
MAX_DIFFERENCE = _DIFFERENCE[-1]


def hundredths_expected(lead: int) -> int:
    """The expected score of a player who is rated `lead` above the opponent."""
    step = bisect_left(_LARGEST_LEAD, abs(lead))
    return 50 + step if lead > 0 else 50 - step


def difference_for(percent: int) -> int:
    """How far above the opponents' average a player performs with this score."""
    return _DIFFERENCE[percent - 50] if percent > 50 else -_DIFFERENCE[50 - percent]
