"""What an organiser does at the desk, by the pages' own forms."""

from django.contrib.messages import get_messages

from tests.night import name_of, soup


def press(night, page, label, **fields):
    """Submits the form of the button whose text starts with `label`, as a browser would."""
    buttons = [b for b in soup(page).select("form button") if _words(b).startswith(label)]
    buttons.sort(key=lambda button: _words(button) != label)
    assert buttons, f"no button “{label}” among {[_words(b) for b in soup(page).select('button')]}"
    button = buttons[0]
    form, data = button.find_parent("form"), {}
    for field in [*form.select("input[name]"), button]:
        unticked = field.get("type") in ("checkbox", "radio") and not field.has_attr("checked")
        if field.get("name") and not unticked:
            data.setdefault(field["name"], []).append(field.get("value", ""))
    url = button.get("formaction") or form.get("action") or page.request["PATH_INFO"]
    response = night.client.post(url, data | fields)
    response.said = " ".join(map(str, get_messages(response.wsgi_request)))
    night.client.cookies.pop("messages", None)
    return response


def follow(night, response):
    assert response.status_code == 302
    return night.client.get(response.url)


def ids(night, *entries):
    by_entry = {c.entrant.entry: c.id for c in night.event.competitors.values()}
    return [by_entry[entry] for entry in entries]


def by_hand(night, number, label, *entries):
    return press(night, night.get(f"rounds/{number}/hand/"), label, who=ids(night, *entries))


def flip(night, number, entry):
    page = night.get(f"rounds/{number}/hand/")
    seen = soup(page).select_one("[name=seen]")["value"]
    return night.post(f"rounds/{number}/hand/", flip=ids(night, entry), seen=seen)


def add(night, *entries, **fields):
    return night.post("players/", players="\n".join(map(name_of, entries)), **fields)


def book(night, entry, number, kind, shown=""):
    return night.post("byes/", kind=kind, cell=f"{ids(night, entry)[0]}:{number}:{shown}")


def byes(night, number):
    return {b.competitor.entrant.entry: b.seat.kind for b in night.event.sheet(number).byes}


def seated(night, number):
    return {entry for pair in night.pairs(number) for entry in pair}


def why(night, number, entry):
    url = f"{night.url}manage/rounds/{number}/why/{ids(night, entry)[0]}/"
    return _words(soup(night.client.get(url, headers={"HX-Request": "true"})))


def _words(element):
    return " ".join(element.get_text(" ").split())
