"""A whole evening in Firefox, at the desk and on a player's page."""

import pytest

from tests.browser.firefox import until
from tests.night import NAMES, player_list


def button(label):
    return f"//button[normalize-space()='{label}']"


@pytest.mark.slow
def test_six_players_play_three_rounds_while_one_follows(site, firefox):
    firefox.goto(site)
    firefox.type("//textarea[@name='players']", player_list(6))
    until(lambda: "6 players · 3 rounds" in " ".join(firefox.texts("#advice")[0].split()))
    firefox.click(button("Create and pair round 1"))
    for number in (1, 2, 3):
        until(lambda: firefox.texts("#next-step") == [f"Publish round {number}"])  # noqa: B023
        # The button ignores a tap that comes as the page arrives, so it may need another.
        until(lambda: firefox.texts("form.game") or firefox.click("//*[@id='next-step']"))
        assert sorted(firefox.texts("#tables .name")) == sorted(NAMES[:6])
        until(lambda: firefox.evaluate("document.activeElement.matches('form.game')"))
        firefox.press("150")
        step = f"Pair round {number + 1}" if number < 3 else "Finish the tournament"
        until(lambda: firefox.texts("#next-step") == [step])  # noqa: B023
        until(lambda: not firefox.texts("form.game") or firefox.click("//*[@id='next-step']"))
    winner = until(lambda: firefox.texts(".podium b"))[0]

    home = firefox.evaluate("location.href").partition("manage/")[0]
    firefox.goto(f"{home}players/")
    firefox.click(f"//button[@aria-label='Pick {winner}']")
    assert "Place 1" in until(lambda: firefox.texts("#following .answer"))[0]
    assert firefox.texts("#tables .outcome") == ["1–0", "½–½", "0–1"]
