"""Tells a currency from any other word beside an amount, such as "each" or "books"."""

import re
import unicodedata

_WORDS = """
    eur usd gbp chf aud cad nzd inr sek nok dkk pln czk huf zar euro euros pound pounds dollar
    dollars franc francs franken fr sfr kr kronor kroner zł zl kč kc korun ft forint lei leva лв
    din дин km tl lira руб р грн тг rs rupee rupees tk r rand rm rp baht peso pesos reais soles s/
    ksh naira dh dhs nis đ 円 元 원
    """
_KNOWN = frozenset(_WORDS.split())


def is_currency(text: str) -> bool:
    """A sign such as € or US$, a code in capitals, or one of the usual words."""
    has_sign = any(unicodedata.category(letter) == "Sc" for letter in text)
    if has_sign:
        return sum(letter.isalpha() for letter in text) <= 3 and " " not in text
    return bool(re.fullmatch("[A-Z]{3}", text)) or text.casefold().rstrip(".") in _KNOWN
