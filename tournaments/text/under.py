"""An upper limit of age or rating, as people write it in any of our languages: U12, Sub-1600."""

import re

# Its one group is the number.
UNDER = re.compile(r"\b(?:u|under|unter|sub|moins de|onder)[ -]?([1-9][0-9]{0,3})\b", re.IGNORECASE)
