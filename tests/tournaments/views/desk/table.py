"""Working in the table of players of a tournament or an event, by its own links and forms."""

from urllib.parse import urljoin

from tests.night import soup


def names(page):
    return [name.text for name in soup(page).select(".player-table a.name")]


def columns(page):
    return [heading.text.strip() for heading in soup(page).select(".player-table thead th")]


def cells(page, column):
    found = soup(page).select(f"td[data-column={column}]")
    return [" ".join(cell.get_text(" ").split()) for cell in found]


def offers(page):
    return [button.text.strip() for button in soup(page).select("#ticked-bar button[name]")]


def said(page):
    return " ".join(each.text for each in soup(page).select("#messages p"))


def errors(page):
    return " ".join(each.text for each in soup(page).select(".errorlist li"))


def click(desk, page, label):
    link = next(a for a in soup(page).select("main a") if a.text.strip() == label)
    return desk.client.get(link["href"].partition("#")[0])


def submit(desk, page, label, ticking=(), **typed):
    """Presses the button with that name, as a browser without scripts would. Follows redirects."""
    html = soup(page)
    button = next(b for b in html.select("main button:not([formmethod])") if _name(b) == label)
    form, data = _form_of(button, html), {}
    for field in html.select("input[name], select[name]"):
        if _form_of(field, html) is form and (value := _value(field, ticking)) is not None:
            data.setdefault(field["name"], []).append(value)
    if button.get("name"):
        data[button["name"]] = button.get("value", "")
    here = f"{page.request['PATH_INFO']}?{page.request.get('QUERY_STRING', '')}"
    url = urljoin(here, button.get("formaction") or form.get("action", "")).partition("#")[0]
    return desk.client.post(url, data | typed, follow=True, headers={"Referer": here})


def act(desk, label, *ticking):
    page = desk.get("players/")
    assert set(ticking) <= set(names(page))
    return submit(desk, page, label, ticking)


def open_row(desk, name, **query):
    return click(desk, desk.get("players/", **query), name)


def _name(element):
    return element.get("aria-label") or element.text.strip()


def _form_of(field, html):
    return html.find(id=field["form"]) if field.has_attr("form") else field.find_parent("form")


def _value(field, ticking):
    if field.name == "select":
        return (field.find(selected=True) or field.option)["value"]
    if field.get("type") in ("checkbox", "radio"):
        return field["value"] if field.has_attr("checked") or _name(field) in ticking else None
    return field.get("value", "")
