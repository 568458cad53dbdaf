"""The wording of each `Phrase`, by its key.

Histories store these keys and the names of their parameters. Reword freely, but never remove a key
or give it another parameter: add a new key instead. Another app adds its own keys when it starts.
"""

from collections.abc import Callable

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from tournaments.text.names import join_names
from tournaments.text.results import result_text
from tournaments.text.tiebreak_names import tiebreak_name

WORDINGS: dict[str, Promise | Callable[..., str]] = {
    # Parts of sentences
    "sentences": lambda parts: " ".join(map(str, parts)),
    "names": join_names,
    "names-and-others": ngettext_lazy(
        "%(names)s and %(count)d other", "%(names)s and %(count)d others", "count"
    ),
    "result": result_text,
    "tiebreak": tiebreak_name,
    "full-point-bye": _("Full-point bye"),
    "half-point-bye": _("Half-point bye"),
    "zero-point-bye": _("Zero-point bye"),
    "absent-with-notice": _("Absent with notice"),
    "away-for-the-club": _("Away for the club"),
    "absent-without-notice": _("Absent without notice"),
    "armageddon": _("Armageddon"),
    "lots": _("Drawing of lots"),
    # Titles of rounds
    "round": _("Round %(number)d"),
    "round-in-cycle": _("Round %(number)d, cycle %(cycle)d"),
    "play-in": _("Play-in"),
    "round-of": _("Round of %(size)d"),
    "quarter-finals": _("Quarter-finals"),
    "semi-finals": _("Semi-finals"),
    "final": _("Final"),
    # The arena
    "arena": _("Arena"),
    "arena-paired": _("Next on board %(board)d: %(white)s – %(black)s."),
    "arena-games-paired": ngettext_lazy(
        "%(count)d game is paired.", "%(count)d games are paired.", "count"
    ),
    "arena-game-cancelled": _("The game on board %(board)d, %(white)s – %(black)s, is cancelled."),
    "arena-ends": _("No new games are paired after %(time)s."),
    "arena-stopped": _("No new games are paired. Those in play still count."),
    "arena-pairs-by-itself": _("New games are paired as results come in."),
    "arena-pairs-when-asked": _("New games are paired only when you ask."),
    "paused": _("%(name)s is paused."),
    # The tournament
    "created": _("The tournament is created."),
    "created-from-earlier": _(
        "The tournament is created, from an earlier one’s settings and players."
    ),
    "imported": _("The tournament is imported from a file."),
    "settings-saved": _("The settings are saved."),
    "embedding-allowed": _("Other sites may now show the standings and pairings."),
    "embedding-stopped": _("Other sites can no longer show the standings and pairings."),
    "language-chosen": _("The projector, paper and downloads are now in: %(language)s."),
    "report-details-saved": _("The details for the rating report are saved."),
    "tiebreaks-set": _("The tie-breaks are now: %(names)s."),
    "tiebreaks-cleared": _("There are no tie-breaks now."),
    "finished": _("The tournament is finished."),
    "reopened": _("The tournament is open again."),
    "deleted": _("The tournament is deleted."),
    "restored": _("The tournament is restored."),
    "undone": _("Undone: %(what)s"),
    "redone": _("Done again: %(what)s"),
    # Links
    "organiser-link-replaced": _("The organiser's link is replaced. The old one no longer works."),
    "helper-added": _("%(name)s has a helper’s link."),
    "helper-revoked": _("The link of %(name)s is revoked."),
    # Players and teams
    "players-added": ngettext_lazy(
        "%(name)s is added.", "%(name)s and the others are added, %(count)d in all.", "count"
    ),
    "missed-rounds-credited": _("Each missed round counts as a half-point bye."),
    "similar-name": _(
        "%(name)s is spelt much like %(other)s, who was in already. Check that they are two people."
    ),
    "details-saved": _("The details of %(name)s are saved."),
    "forfeit-not-credited": _("A game lost by forfeit gets no half point."),
    "seed-moved": _("%(name)s moves from number %(old)d to %(new)d in the starting order."),
    "seeds-moved": _("The new ratings move these in the starting order: %(names)s."),
    "seeds-kept": _("The new ratings move nobody in the starting order."),
    "seed-kept": _("%(name)s stays number %(number)d in the starting order."),
    "player-removed": _("%(name)s is removed."),
    "player-removed-from-draft": _("%(name)s is removed, so the round must be paired again."),
    "list-added": _("Added: %(names)s."),
    "list-updated": _("Updated: %(names)s."),
    "list-moved": _("Moved to another team: %(names)s."),
    "list-too-late": _("Too late to join: %(names)s."),
    "left-early": _("%(name)s has left early."),
    "back-again": _("%(name)s is back again."),
    "several-left": ngettext_lazy(
        "%(names)s has left early.", "%(names)s have left early.", "count"
    ),
    "several-back": ngettext_lazy("%(names)s is back again.", "%(names)s are back again.", "count"),
    "several-here": ngettext_lazy("%(names)s is here.", "%(names)s are here.", "count"),
    "several-removed": ngettext_lazy("%(names)s is removed.", "%(names)s are removed.", "count"),
    "several-paid": ngettext_lazy("%(names)s has paid.", "%(names)s have paid.", "count"),
    "several-not-paid": ngettext_lazy(
        "%(names)s has not paid.", "%(names)s have not paid.", "count"
    ),
    "club-set": _("The club or school is now %(value)s for %(names)s."),
    "club-cleared": _("The club or school is cleared for %(names)s."),
    "tag-set": _("The tag is now %(value)s for %(names)s."),
    "tag-cleared": _("The tag is cleared for %(names)s."),
    "draft-to-pair-again": _("The round must be paired again."),
    "booked-byes-cancelled": ngettext_lazy(
        "The bye booked for round %(rounds)s is cancelled.",
        "The byes booked for rounds %(rounds)s are cancelled.",
        "count",
    ),
    "booked-byes-restored": ngettext_lazy(
        "The bye for round %(rounds)s is booked again.",
        "The byes for rounds %(rounds)s are booked again.",
        "count",
    ),
    "booked-byes-lapsed": ngettext_lazy(
        "The bye for round %(rounds)s stays cancelled, as that round has been published.",
        "The byes for rounds %(rounds)s stay cancelled, as those rounds have been published.",
        "count",
    ),
    "games-reopened": ngettext_lazy(
        "The forfeit in round %(rounds)s is taken back.",
        "The forfeits in rounds %(rounds)s are taken back.",
        "count",
    ),
    "forfeits-stand": ngettext_lazy(
        "The forfeit in round %(rounds)s stands, as that round was played meanwhile.",
        "The forfeits in rounds %(rounds)s stand, as those rounds were played meanwhile.",
        "count",
    ),
    "here": _("%(name)s is here."),
    "not-here": _("%(name)s is not here."),
    "everyone-here": _("Everyone is marked as here."),
    "nobody-here": _("The ticks are cleared. Tap each name as they answer."),
    "left-out": ngettext_lazy(
        "%(names)s is left out until ticked in the roll call.",
        "%(names)s are left out until ticked in the roll call.",
        "count",
    ),
    "house-player-set": _("%(name)s is a house player: paired only when the field is odd."),
    "house-player-cleared": _("%(name)s is no longer a house player."),
    "bye-booked": _("%(name)s, round %(number)d: %(bye)s."),
    "bye-cancelled": _("%(name)s, round %(number)d: the bye is cancelled."),
    "absence-cancelled": _("%(name)s, round %(number)d: the absence is cancelled."),
    "missed-rounds-excused": _("Each missed round counts as an absence with notice."),
    "sign-up-absences-booked": ngettext_lazy(
        "%(name)s is absent with notice in round %(rounds)s.",
        "%(name)s is absent with notice in rounds %(rounds)s.",
        "count",
    ),
    "not-coming": ngettext_lazy(
        "%(name)s is not coming to round %(rounds)s.",
        "%(name)s is not coming to rounds %(rounds)s.",
        "count",
    ),
    "absences-accepted": _("“Not coming” is accepted from: %(names)s."),
    "absences-declined": _("“Not coming” is declined from: %(names)s."),
    "teams-drawn": ngettext_lazy("%(count)d team is drawn.", "%(count)d teams are drawn.", "count"),
    "roster-changed": _("The roster of %(team)s is changed."),
    "ratings-refreshed": _("Updated from the rating list: %(names)s."),
    "public-names-changed": _("The public names are saved."),
    "sign-up-opened": _("Sign-up is open."),
    "sign-up-closed": _("Sign-up is closed."),
    "signed-up": _("%(name)s asks to play."),
    "sign-up-approved": _("Sign-up approved: %(names)s."),
    "sign-up-declined": _("Sign-up declined: %(names)s."),
    "sign-up-byes-booked": ngettext_lazy(
        "%(name)s has a half-point bye in round %(rounds)s.",
        "%(name)s has half-point byes in rounds %(rounds)s.",
        "count",
    ),
    "sign-up-byes-not-booked": ngettext_lazy(
        "%(name)s asked for a bye in round %(rounds)s, which cannot be booked now.",
        "%(name)s asked for byes in rounds %(rounds)s, which cannot be booked now.",
        "count",
    ),
    "sign-up-id-taken": _(
        "%(name)s gave the same ID as %(other)s, so it is kept only in their private note."
    ),
    "sign-up-form-saved": _("The sign-up form is saved."),
    "fee-set": _("The entry fee is %(fee)s."),
    "fee-cleared": _("There is no entry fee now."),
    "paid": _("%(name)s has paid."),
    "not-paid": _("%(name)s has not paid."),
    "timetable-saved": _("The timetable is saved."),
    "timetable-moved": _("The timetable moves with the date."),
    # Rounds
    "round-paired": _("Round %(number)d is paired."),
    "rounds-drawn": _("Rounds %(first)d to %(last)d are drawn and public."),
    "round-paired-again": _("%(round)s is withdrawn and paired again."),
    "round-published": _("%(round)s is published."),
    "round-taken-back": _("%(round)s is taken back."),
    "draw-taken-back": _("The draw is taken back."),
    "rounds-planned": ngettext_lazy(
        "The tournament now has %(total)d round.",
        "The tournament now has %(total)d rounds.",
        "total",
    ),
    "cycles-planned": ngettext_lazy(
        "The tournament now has %(total)d cycle.",
        "The tournament now has %(total)d cycles.",
        "total",
    ),
    "empty-draft-started": _("Round %(number)d is ready to be paired by hand."),
    "rest-paired": _("The rest of round %(number)d is paired."),
    "rest-bye": _("Of those who were left, %(name)s has the bye."),
    "board-not-kept": _("%(first)s – %(second)s could not stay: they are not both playing."),
    "bye-not-kept": _("The bye of %(name)s could not stay: the field has changed."),
    "kept-board-breaks-rule": _("%(first)s – %(second)s stays, although it breaks a rule."),
    "kept-bye-breaks-rule": _("%(name)s keeps the bye, although that breaks a rule."),
    "round-back-to-draft": _("%(round)s is withdrawn, and is a draft again."),
    "forfeit-cleared": _("%(round)s: %(first)s and %(second)s play after all."),
    "forfeit-point-kept": _("%(name)s keeps the point, as a full-point bye."),
    "rule-broken": _("A rule had to give way: check the labels before you publish."),
    "colours-flipped": _("%(round)s: %(white)s now has White against %(black)s."),
    "places-swapped": _("%(round)s: %(first)s and %(second)s have changed places."),
    "paired-by-hand": _("%(round)s: %(first)s now plays %(second)s."),
    "bye-given": _("%(round)s: %(name)s has the bye."),
    "line-ups-saved": _("%(round)s: the line-ups of %(first)s and %(second)s are saved."),
    "kept-apart": _("Kept apart: %(names)s."),
    "already-paired": _(
        "%(round)s is already published with %(boards)s. To part them, use “Change by hand”."
    ),
    "already-drafted": _("The draft of %(round)s has %(boards)s. Pair it again to part them."),
    "two-at-board": _("%(first)s – %(second)s on board %(board)d"),
    "apart-too-late": _("Those rounds are already paired, so no later pairing changes."),
    "no-longer-kept-apart": _("No longer kept apart: %(names)s."),
    "clubs-kept-apart": ngettext_lazy(
        "Club-mates are kept apart in round %(count)d.",
        "Club-mates are kept apart in the first %(count)d rounds.",
        "count",
    ),
    "clubs-may-meet": _("Club-mates may meet in any round."),
    "first-board-set": _("The boards are numbered from %(board)d."),
    "fixed-board-set": _("%(name)s always plays on board %(board)s."),
    "fixed-board-cleared": _("%(name)s no longer has a fixed board."),
    "announced": _("Announced: “%(text)s”"),
    "announcement-removed": _("The announcement is taken down."),
    "timer-started": ngettext_lazy(
        "The timer is running: %(minutes)d minute.",
        "The timer is running: %(minutes)d minutes.",
        "minutes",
    ),
    "timer-stopped": _("The timer is stopped."),
    # Results
    "result-entered": _("%(round)s, board %(board)s, %(white)s – %(black)s: %(new)s."),
    "result-changed": _("%(round)s, board %(board)s, %(white)s – %(black)s: %(new)s, was %(old)s."),
    "result-cleared": _("%(round)s, board %(board)s, %(white)s – %(black)s: %(old)s cleared."),
    "reports-allowed": _("Players may now report their results."),
    "reports-stopped": _("Players can no longer report their results."),
    "result-reported": _("%(round)s, board %(board)s: %(name)s reports %(result)s."),
    "reports-dismissed": _("%(round)s, board %(board)s: the reports are dismissed."),
    "friendly-added": _("%(round)s: %(white)s – %(black)s play a game that does not count."),
    "friendly-result": _("%(white)s – %(black)s, which does not count: %(new)s."),
    "friendly-removed": _("%(white)s – %(black)s, which did not count, is removed."),
    # Prizes
    "prize-added": _("A prize is added: %(prize)s."),
    "prize-changed": _("A prize is changed: %(prize)s."),
    "prize-removed": _("A prize is removed: %(prize)s."),
    "prizes-reordered": _("The order of the prizes is changed."),
    "prize-rules-saved": _("The rules for prizes are saved."),
    "prize-overruled": _("A prize goes to %(name)s, by the organiser’s decision."),
    "prize-withheld": _("A prize is not awarded, by the organiser’s decision."),
    "prize-ruling-removed": _("An overruled prize goes by the rules again."),
    "prize-rulings-lapsed": _("Decisions on what it no longer offers are taken back."),
    "prizes-passed-over": _("%(name)s takes no prize."),
    "prizes-allowed": _("%(name)s may win prizes again."),
    # Knockouts and playoffs
    "tiebreak-games-added": _("Tie-break games added on board %(board)d."),
    "tiebreak-games-removed": _("Tie-break games removed on board %(board)d."),
    "decider-recorded": _("%(name)s goes through on board %(board)d: %(decider)s."),
    "decider-corrected": _("The decider on board %(board)d is corrected."),
    "qualification-over": _("The qualification is over."),
    "playoff-seeded": _("The playoff is seeded."),
    "playoff-reseeded": _("The playoff is seeded again."),
    "playoff-seeds-kept": _("The playoff stays as it was seeded."),
    "playoff-taken-back": _("The start of the playoff is taken back."),
    "qualification-tie-settled": _("Through from the tie at the line: %(names)s."),
    "qualifier-replaced": _("%(name)s takes that place in the playoff."),
    "qualifier-restored": _("%(name)s has the place in the playoff back from %(substitute)s."),
    "qualifier-not-restored": _("The playoff is already published without %(name)s, and stays so."),
    "playoff-draft-discarded": _("Its draft is discarded, with any changes made by hand."),
}
