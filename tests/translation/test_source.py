"""What a translator needs of the source, in every branch, whether or not a crawl gets there."""

import ast
import re
from functools import cache

import pytest
from django.template.base import Lexer, TokenType

from tests.translation.made_up import Shown, unmarked
from tests.translation.messages import ROOT, all_messages, modules, templates

# These are limits of the program, never below 2, or counts that are above such a limit.
LIMITS = "most|limit|fewest|lines|cells|size|needed"
ALWAYS_MANY = ("at most %(most)d", "the most is", "takes up to", "more than")


def messages_that(are_wrong):
    return {each.forms: each.place for each in all_messages() if are_wrong(each)}


def test_there_are_messages_from_templates_modules_and_the_rules():
    texts = {each.forms[0] for each in all_messages()}
    assert {"Skip to the content", "Choose a file first.", "the starting rank"} <= texts


def test_every_placeholder_has_a_name():
    assert messages_that(lambda m: re.search(r"%[sd]|\{\d*\}", " ".join(m.forms))) == {}


def test_no_message_breaks_off():
    ending = re.compile(r"^\s|\s$|\b(the|an?|of|and|or|,)$")
    assert messages_that(lambda m: ending.search(m.forms[0])) == {}


def test_a_count_has_a_plural():
    nouns = "players|teams|games|rounds|boards|cycles|points|seconds|minutes|hours|others|more"
    counted = re.compile(
        rf"(%\((?!(?:{LIMITS})\))\w+\)\+?[sd]|\{{count\}})(</b>)? (half )?({nouns})\b"
    )

    def has_none(message):
        text, *plural = message.forms
        is_exempt = message.place.startswith("pairing") or any(w in text for w in ALWAYS_MANY)
        return counted.search(text) and not plural and not is_exempt

    assert messages_that(has_none) == {}


def hidden_from_xgettext(source):
    """It knows the functions by name, and does not look inside an f-string."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.alias) and "gettext" in node.name:
            if node.asname not in (None, "_"):
                yield node.lineno
        elif isinstance(node, ast.JoinedStr):
            yield from (each.lineno for each in ast.walk(node) if is_marking(each))
        elif is_marking(node) and any(isinstance(a, ast.JoinedStr) for a in node.args[:1]):
            yield node.lineno


def is_marking(node):
    name = getattr(node.func, "id", "") if isinstance(node, ast.Call) else ""
    return name in ("_", "Cause") or "gettext" in name


def test_every_marked_message_can_be_extracted():
    sources = {path: path.read_text(encoding="utf-8") for path in modules()}
    hidden = (f"{path}:{n}" for path, text in sources.items() for n in hidden_from_xgettext(text))
    assert list(hidden) == []


@pytest.mark.parametrize(
    "source", ["from x import gettext as say", "f'{_(\"A\")}'", "_(f'A {b}')", "Cause(f'A {b}')"]
)
def test_a_hidden_message_is_found(source):
    assert list(hidden_from_xgettext(source)) == [1]


@cache
def blocks_in_tags():
    """The names of the blocks that hold a class or an attribute, as a pattern."""
    source = " ".join(path.read_text(encoding="utf-8") for path in templates())
    return "|".join(
        set(re.findall(r"\{% block (\w+) %\}", " ".join(re.findall(r"<\w[^<>]*>", source))))
    )


def plain_words(source):
    """Of a template without its tags, and without what they mark."""
    source = re.sub(r"(?s)\{% (blocktranslate|comment)\b.*?\{% end\1 %\}", " ", source)
    source = re.sub(rf"(?s)\{{% block ({blocks_in_tags()}) %\}}.*?\{{% endblock", "{% end", source)
    tokens = Lexer(source).tokenize()
    html = " ".join(token.contents for token in tokens if token.token_type is TokenType.TEXT)
    return unmarked(Shown(html).texts)


def test_no_template_has_words_that_are_not_marked():
    found = {
        str(path.relative_to(ROOT)): words
        for path in templates()
        if (words := plain_words(path.read_text(encoding="utf-8")))
    }
    assert found == {}


def test_words_in_a_branch_are_found():
    source = '<p>{% if rare %}Seldom{% else %}{% translate "Often" %}{% endif %}</p>'
    assert list(plain_words(source)) == ["Seldom"]


def lines_with(pattern, paths):
    return [
        f"{path.relative_to(ROOT)}:{number}"
        for path in paths
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
        if re.search(pattern, line)
    ]


def test_no_page_fixes_the_order_of_a_date_or_the_case_of_a_word():
    assert (
        lines_with(r"""\|date:["'][^"']*[DlMFN]|\|(lower|title|pluralize)\b""", templates()) == []
    )
    assert lines_with(r'date_format\([^"]*"[^"]*\b[DlMFN]\b', modules()) == []


def test_no_stylesheet_or_script_has_words_of_its_own():
    static = ROOT / "static"
    assert lines_with(r'(?<!-)content: "[^"]*[A-Za-z]', static.glob("*.css")) == []
    shown = r"""(textContent =|\.title =|\b(confirm|alert|announce)\() ?["'`][^"'`$]*[A-Za-z]"""
    assert lines_with(shown, static.glob("*.js")) == []
    assert lines_with(r"toLocale\w*\((\[\]|\)|undefined)|toFixed", static.glob("*.js")) == []
