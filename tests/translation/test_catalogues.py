"""The catalogues are whole, and the check that says so finds each kind of fault."""

import pytest
from django.conf import settings
from django.test import override_settings
from django.utils import translation

from scripts import catalogues
from tests.languages import TRANSLATED

SOURCE = """
# Translators: at the top of a page.
_("Round %(number)d")
pgettext_lazy("a month", "March")
_("This field is required.")
ngettext("One game", "%(count)d games", count)
"""
TEMPLATE = """<p>
    {% blocktranslate trimmed %}
      Press <b>Save</b>, {{ name }}.
    {% endblocktranslate %}
  <i data-text="{% translate 'Page {page}' %}"></i>
"""
GERMAN = {
    "Round %(number)d": "Runde %(number)d",
    "March": "Lenz",
    "This field is required.": "Bitte ausfüllen.",
    ("One game", "%(count)d games"): ("%(count)d Partie", "%(count)d Partien"),
    "Press <b>Save</b>, %(name)s.": "%(name)s, drücke <b>Speichern</b>.",
    "Page {page}": "Seite {page}",
}


@pytest.fixture
def project(tmp_path):
    for folder in ("chesshost/locale/de", "templates"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "chesshost/views.py").write_text(SOURCE, encoding="utf-8")
    (tmp_path / "templates/page.html").write_text(TEMPLATE, encoding="utf-8")
    assert catalogues.main([], tmp_path) == 1
    [path] = catalogues.catalogue_files(tmp_path)
    catalogue = catalogues.read(path)
    for entry in list(catalogue)[1:]:
        entry.string = GERMAN[entry.id]
    catalogues.save(path, catalogue)
    return tmp_path


def po(project):
    return catalogues.catalogue_files(project)[0]


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def faults(project):
    return list(catalogues.faults(po(project), catalogues.source_messages(project)))


def test_a_whole_catalogue_passes_and_moving_a_line_leaves_it_alone(project):
    assert catalogues.main(["--check"], project) == 0
    before = po(project).read_bytes()
    assert b"#. Translators: at the top of a page.\n#: chesshost/views.py\n" in before
    edit(project / "chesshost/views.py", "# Translators", "\n\n# Translators")
    assert catalogues.main([], project) == 0 and po(project).read_bytes() == before


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('"Lenz"', '""', "Missing"),
        ('msgctxt "a month"', '#, fuzzy\nmsgctxt "a month"', "Fuzzy"),
        ('msgctxt "a month"', 'msgctxt "a walk"', "Stale"),
        ("Runde %(number)d", "Runde", "Changed placeholder"),
        ("Runde %(number)d", "Runde %(nummer)d", "Changed placeholder"),
        ("Runde %(number)d", "Runde %(number)s", "Changed placeholder"),
        ("Runde %(number)d", "Runde %(number)d, 5 %", "Changed placeholder"),
        ("%(count)d Partien", "Partien", "Changed placeholder"),
        ("Seite {page}", "Seite {seite}", "Changed placeholder"),
        ("<b>Speichern</b>", "<i>Speichern</i>", "Changed HTML"),
        ("<b>Speichern</b>", "<b>Speichern", "Changed HTML"),
        ("Seite {page}", '\\"Seite\\" {page}', "Straight quotation mark"),
        ('msgstr[1] "%(count)d Partien"', "", "Wrong number of plurals"),
        ('Partien"', 'Partien"\nmsgstr[2] "Partien"', "Unreadable"),
        ("plural=(n != 1)", "plural=(0)", "Plural-Forms"),
        ('"Lenz"', '"März"', "The compiled file is out of date"),
    ],
)
def test_a_broken_catalogue_fails(project, old, new, fault):
    edit(po(project), old, new)
    broken = po(project).read_bytes()
    assert faults(project)[0].startswith(fault)
    assert catalogues.main(["--check"], project) == 1 and po(project).read_bytes() == broken


def test_a_missing_file_fails(project):
    po(project).with_suffix(".mo").unlink()
    assert faults(project) == ["The compiled file is out of date."]
    po(project).unlink()
    assert faults(project) == ["The catalogue is missing."]


def test_a_reworded_message_keeps_its_translation_until_it_is_looked_at(project):
    edit(project / "chesshost/views.py", "field is required", "field is still required")
    assert [fault.partition(":")[0] for fault in faults(project)] == ["Stale", "Missing"]
    assert catalogues.main([], project) == 1
    assert faults(project) == ["Fuzzy: 'This field is still required.'"]
    assert "Bitte ausfüllen." in po(project).read_text(encoding="utf-8")


def test_ours_come_before_djangos_and_a_faulty_entry_is_left_in_english(project):
    edit(po(project), "Runde %(number)d", "Runde %(nummer)d")
    catalogues.main([], project)
    folders = [project / "chesshost/locale"]
    with override_settings(LOCALE_PATHS=folders, INSTALLED_APPS=[]), translation.override("de"):
        assert translation.gettext("This field is required.") == "Bitte ausfüllen."
        assert translation.ngettext("One game", "%(count)d games", 2) == "%(count)d Partien"
        assert translation.gettext("Enter a whole number.") == "Bitte eine ganze Zahl eingeben."
        assert translation.gettext("Round %(number)d") == "Round %(number)d"


def test_every_language_that_is_offered_has_a_catalogue():
    files = catalogues.catalogue_files(catalogues.ROOT)
    assert [path.parent.parent for path in files] == sorted(
        settings.LOCALE_PATHS[0] / translation.to_locale(code) for code in TRANSLATED
    )


@pytest.mark.slow
def test_the_real_catalogues_are_whole_and_django_gives_their_words():
    """If this fails, run `python scripts/catalogues.py`, and translate what it lists."""
    assert catalogues.main(["--check"]) == 0
    for path in catalogues.catalogue_files(catalogues.ROOT):
        with translation.override(translation.to_language(path.parent.parent.name)):
            for entry in list(catalogues.read(path))[1:]:
                start = f"{entry.context}\x04" if entry.context else ""
                if entry.pluralizable:  # Django's own Spanish and French have a third form.
                    said = [translation.ngettext(start + entry.id[0], "", n) for n in (1, 2)]
                    assert said == list(entry.string[:2])
                else:
                    assert translation.gettext(start + entry.id) == entry.string
