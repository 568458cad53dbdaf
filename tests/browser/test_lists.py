from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from tournaments.models import Player

pytestmark = pytest.mark.slow


def test_a_pasted_table_and_a_file_are_previewed_live_and_need_no_second_click(open_page):
    page = open_page("/")
    page.fill("[name=name]", "Open")
    too_large = {"name": "big.csv", "mimeType": "text/csv", "buffer": b"a" * (5 * 2**20 + 1)}
    page.set_input_files("[name=upload]", too_large)
    expect(page.get_by_text("That file is larger than 5 MB")).to_be_visible()
    upload = {"name": "entries.csv", "mimeType": "text/csv", "buffer": b"Name,House\nCy,Red"}
    page.set_input_files("[name=upload]", upload)
    page.get_by_label("House", exact=True).select_option(label="Club or school")
    expect(page.locator("[data-players]")).to_contain_text("Red")
    expect(page.locator("[name=upload]")).to_have_value("")  # its text travels from now on
    page.fill("[name=players]", "Ana\t1650\nBen\t1500")
    expect(page.get_by_label("Column 2")).to_be_visible()
    page.get_by_role("button", name="Create and pair round 1").click()
    page.wait_for_url("**/manage/**")
    stored = Player.objects.order_by("pk").values_list("name", "rating", "club")
    assert list(stored) == [("Cy", None, "Red"), ("Ana", 1650, ""), ("Ben", 1500, "")]


def test_text_is_copied_where_there_is_no_clipboard_object(open_page, new_night):
    page = open_page(f"{new_night(2).url}downloads/")
    page.evaluate("Object.defineProperty(navigator, 'clipboard', {value: undefined})")
    page.get_by_role("button", name="Copy for a chat").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    page.goto("/")
    page.press("[name=players]", "ControlOrMeta+v")
    expect(page.locator("[name=players]")).to_have_value(
        "Tuesday Rapid\nStarting list\n\n1= Ana Ruiz: 0\n1= Ben Okafor: 0\n"
    )


def test_lines_left_out_below_the_screen_are_shown_before_the_list_is_taken(open_page):
    page = open_page("/", viewport={"width": 1280, "height": 500})
    page.fill("[name=players]", "Ana\nBen\nTotal 2")
    notice = page.locator("[data-skipped]")
    expect(notice).to_contain_text("Total 2")
    expect(notice).not_to_be_in_viewport()
    page.press("[name=name]", "Enter")
    expect(notice).to_be_in_viewport()
    assert not Player.objects.exists()
    page.get_by_role("button", name="Create and pair round 1").click()
    page.wait_for_url("**/manage/**")


def test_a_guess_below_the_screen_is_shown_before_the_list_is_taken(open_page):
    page = open_page("/", viewport={"width": 1280, "height": 500})
    page.fill("[name=players]", "Ana 1650 (Gone For Tea)\nBen")
    notice = page.locator("[data-guessed]")
    expect(notice).to_contain_text("“Gone For Tea” is taken as a club")
    page.press("[name=name]", "Enter")
    expect(notice).to_be_in_viewport()
    assert not Player.objects.exists()


def test_a_block_and_a_player_are_left_out_with_a_tap_each(open_page):
    page = open_page("/")
    coming = "".join(f"{number}. Player {number}\n" for number in range(1, 31))
    page.fill("[name=players]", coming + "\nNot coming\n1. Eva Novak")
    page.get_by_label("Leave them out").nth(1).check()
    expect(page.locator("[data-players]")).to_contain_text("not in")
    page.get_by_label("Leave out: Player 30").check()
    expect(page.locator("[data-players] s")).to_have_text("Player 30")
    expect(page.locator("[data-players] s")).to_be_in_viewport()
    page.locator("[data-skipped]").scroll_into_view_if_needed()
    page.wait_for_timeout(100)  # for the observer that notes what has been on screen
    page.get_by_role("button", name="Create and pair round 1").click()
    page.wait_for_url("**/manage/**")
    assert Player.objects.count() == 29


def test_a_slow_preview_does_not_take_back_a_later_tick(open_page):
    page = open_page("/")
    page.fill("[name=players]", "1. Ana Ruiz\n2. Ben Cole\n3. Mei Lin\n\nNot coming\n1. Eva Novak")
    page.get_by_label("Leave out: Ben Cole").check()
    expect(page.locator("[data-players] s").filter(has_text="Ben Cole")).to_be_visible()
    held = []
    page.route("**/*", lambda route: held.append((route, route.fetch())), times=1)
    page.get_by_label("Leave out: Ana Ruiz").check()
    while not held:
        page.wait_for_timeout(20)
    page.clock.install()
    page.clock.pause_at(datetime.now() + timedelta(minutes=1))  # the next request has yet to leave
    page.get_by_label("Leave out: Mei Lin").check()
    route, answer = held[0]
    route.fulfill(response=answer)
    page.wait_for_timeout(300)
    page.clock.resume()
    expect(page.locator("[data-players] s")).to_have_text(["Ana Ruiz", "Ben Cole", "Mei Lin"])
