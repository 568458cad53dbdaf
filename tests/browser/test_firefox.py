"""A whole evening in Firefox, at the desk and on a player's page."""

import pytest

from tests.browser.firefox import until
from tests.night import NAMES, player_list


def button(label):
    return f"//button[normalize-space()='{label}']"


def take_step(firefox, label):
    """The button ignores a tap that comes as its page arrives, so it may need another."""
    until(lambda: firefox.texts("#next-step") == [label])
    until(lambda: firefox.texts("#next-step") != [label] or firefox.click(button(label)))


@pytest.mark.slow
def test_six_players_play_three_rounds_while_one_follows(site, firefox):
    firefox.goto(site)
    firefox.type("//textarea[@name='players']", player_list(6))
    until(lambda: "6 players · 3 rounds" in " ".join(firefox.texts("#advice")[0].split()))
    firefox.click("//button[span='Create and pair round 1']")
    for number in (1, 2, 3):
        take_step(firefox, f"Publish round {number}")
        until(lambda: firefox.texts("form.game"))
        assert sorted(firefox.texts("#tables .name")) == sorted(NAMES[:6])
        until(lambda: firefox.evaluate("document.activeElement.matches('form.game')"))
        firefox.press("150")
        take_step(firefox, f"Pair round {number + 1}" if number < 3 else "Finish the tournament")
    winner = until(lambda: firefox.texts(".podium b"))[0]

    home = firefox.evaluate("location.href").partition("manage/")[0]
    firefox.goto(f"{home}players/")
    until(lambda: firefox.texts(".can-pick"))
    firefox.click(f"//button[@aria-label='Pick {winner}']")
    assert "Place 1" in until(lambda: firefox.texts("#following .answer"))[0]
    assert firefox.texts("#tables .outcome") == ["1–0", "½–½", "0–1"]
