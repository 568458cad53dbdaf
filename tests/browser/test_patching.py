"""A refresh changes the page around whatever its reader is doing."""

from playwright.sync_api import expect

PARTS = """
<details><summary>Menu</summary><input name="note"></details>
<form><input type="checkbox" name="tick"><input type="hidden" name="expected" value="{n}">
<select name="pick"><option>a</option><option>b</option><option>{n}</option></select>
<input name="typed" value="{n}"><input name="untouched" value="{n}"><textarea>{n}</textarea></form>
<div class="wide" tabindex="0" style="overflow: auto"><div style="width: 4000px">{n}</div></div>
<p class="last">{n}</p><p style="height: 3000px"></p>
"""


def test_menus_typing_focus_and_scroll_survive_a_notice_above_them(new_night, open_page):
    night = new_night(4)
    page = open_page(night.url, phone=True)
    head = page.request.get(night.url).text().partition("<body")[0]
    body = [PARTS.format(n=1)]
    page.route(
        lambda url: url.partition("?")[0].endswith(night.url),
        lambda route: route.fulfill(content_type="text/html", body=f"{head}<body>{body[0]}"),
    )
    page.reload()
    page.click("summary")
    page.fill("[name=note]", "late")
    page.check("[name=tick]")
    page.select_option("[name=pick]", "b")
    page.fill("textarea", "some words")
    page.fill("[name=typed]", "Ana")
    page.evaluate("document.querySelector('.wide').scrollLeft = 300")

    body[0] = "\n<p>A notice</p>\n<div>Another</div>" + PARTS.format(n=2)
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.locator(".last")).to_have_text("2")
    expect(page.locator("[name=note]")).to_be_visible()
    expect(page.locator("[name=tick]")).to_be_checked()
    expect(page.locator("[name=typed]")).to_be_focused()
    kept = {"note": "late", "pick": "b", "typed": "Ana", "untouched": "2", "expected": "2"}
    assert {name: page.input_value(f"[name={name}]") for name in kept} == kept
    assert page.input_value("textarea") == "some words"
    assert page.evaluate("document.querySelector('.wide').scrollLeft") == 300
