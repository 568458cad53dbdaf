"""A prize's name and conditions, and the sentence of working behind an amount."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from math import floor

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from pairing.prizes import CashPrize, Payout, Share
from pairing.prizes.pools import total
from tournaments.models.prize_terms import PrizeTerms
from tournaments.text.prizes import money

_OLDEST_JUNIOR = 18


def title_of(prize: PrizeTerms) -> str:
    if prize.name:
        return prize.name
    parts = [*([_("clubs and schools")] if prize.counted else []), *_limits(prize)]
    return capfirst(", ".join(parts)) or _("Overall")


def conditions_of(prize: PrizeTerms) -> str:
    """Whatever its title does not say."""
    sentences = []
    if prize.name and (limits := ", ".join(_limits(prize))):
        sentences.append(f"{capfirst(limits)}.")
    if prize.rating_under and not prize.rating_from and prize.unrated == prize.Unrated.BELOW:
        sentences.append(_("Unrated players may win it too."))
    if prize.counted:
        counting = ngettext(
            "By the points of each one’s best player.",
            "By the points of each one’s best %(count)d players.",
            prize.counted,
        )
        sentences.append(counting % {"count": prize.counted})
    return " ".join(sentences)


def _limits(prize: PrizeTerms) -> Iterator[str]:
    if prize.sex and prize.age_to and prize.age_to <= _OLDEST_JUNIOR:
        yield _("girls") if prize.sex == "w" else _("boys")
    elif prize.sex:
        yield _("women and girls") if prize.sex == "w" else _("men and boys")
    ages = {"youngest": prize.age_from, "oldest": prize.age_to}
    if prize.age_from and prize.age_to:
        yield _("aged %(youngest)d to %(oldest)d") % ages
    elif prize.age_from or prize.age_to:
        # Translators: an age group, such as U12.
        yield (_("U%(oldest)d") if prize.age_to else _("aged %(youngest)d and over")) % ages
    if prize.rating_from and prize.rating_under:
        band = {"lowest": prize.rating_from, "highest": prize.rating_under - 1}
        yield _("rated %(lowest)d to %(highest)d") % band
    elif prize.rating_under:
        yield _("rated under %(limit)d") % {"limit": prize.rating_under}
    elif prize.rating_from:
        yield _("rated %(lowest)d and over") % {"lowest": prize.rating_from}
    if prize.unrated == prize.Unrated.ONLY:
        yield pgettext("players who can win a prize", "unrated")
    elif prize.unrated == prize.Unrated.NEVER and not prize.rating_from:
        yield _("not unrated") if prize.rating_under else _("rated players")
    yield from filter(None, (prize.tag, prize.club))


def working(payout: Payout, labels: Mapping[CashPrize, str], currency: str) -> str:
    """`labels` name each prize with its amount, such as "Overall 1st (€100)"."""

    def terms(share: Share) -> dict[str, object]:
        return {
            "prizes": " + ".join(labels[prize] for prize in share.prizes),
            "each": money(floor(share.each), currency),
            "total": money(total(share.prizes), currency),
            "count": len(share.players),
            "level": len(share.level),
        }

    if payout.pooled is None:
        sentence = _even_split(payout.share) % terms(payout.share)
    else:
        own, pooled = terms(payout.share), terms(payout.pooled)
        sentence = _hort(payout.share) % {
            **own,
            "shared": pooled["each"],
            "pool": pooled["total"],
            "sharing": pooled["count"],
        }
    return " ".join([sentence, _("An odd cent is added.")]) if payout.odd_cent else sentence


def _even_split(share: Share) -> str:
    alone = len(share.players) == 1
    if share.prizes == share.pool and alone:
        # Translators: %(prizes)s is such as "Overall 1st (€100) + U12 1st (€20)".
        return _("The whole of %(prizes)s.")
    if share.prizes == share.pool:
        return _("%(prizes)s, shared equally by %(count)d who are level: %(total)s ÷ %(count)d.")
    if alone:
        return _(
            "The whole of %(prizes)s, because an even split among all %(level)d who are level "
            "would pay some more than they could win without the others."
        )
    return _(
        "%(prizes)s, shared by %(count)d of the %(level)d who are level (%(total)s ÷ %(count)d), "
        "because an even split would pay some more than they could win without the others."
    )


def _hort(own: Share) -> str:
    if not own.prizes:
        return _(
            # Translators: %(shared)s and %(pool)s are money, and %(sharing)d counts players.
            "Hort system: nothing by tie-break, "
            "and half of an equal share of %(shared)s (%(pool)s ÷ %(sharing)d)."
        )
    if len(own.players) > 1:
        return _(
            "Hort system: half of %(each)s, from %(prizes)s shared by %(count)d with the same "
            "tie-breaks, and half of an equal share of %(shared)s (%(pool)s ÷ %(sharing)d)."
        )
    return _(
        "Hort system: half of %(prizes)s by tie-break, "
        "and half of an equal share of %(shared)s (%(pool)s ÷ %(sharing)d)."
    )
