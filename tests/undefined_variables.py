"""A pytest plugin: a template that uses an undefined variable fails the test.

An optional value may be tested, by `if`, `for`, `firstof`, `default` or `yesno`. To print or pass
it on untested is a fault, and so is asking an object for an attribute that it lacks, anywhere.
Faults are collected rather than raised, since `if` and a server's threads swallow exceptions.
"""

import inspect
from collections.abc import Mapping

import pytest
from django.template import Context, Engine, Variable, VariableDoesNotExist
from django.template.defaultfilters import default, yesno

found = set()
_resolve = Variable.resolve


def _is_tested(caller):
    """`caller` holds the local variables of Django's `FilterExpression.resolve`."""
    filters = [function for function, _arguments in getattr(caller.get("self"), "filters", ())]
    return caller.get("ignore_failures") or filters[:1] in ([default], [yesno])


def _watched_resolve(variable, context):
    try:
        return _resolve(variable, context)
    except VariableDoesNotExist as error:
        key, owner = error.params
        optional = owner is None or isinstance(owner, Context | Mapping) or str(key).isdigit()
        template = context.render_context.template.name or ""
        allowed = optional and _is_tested(inspect.currentframe().f_back.f_locals)
        if not (allowed or template.startswith("django/")):
            found.add(f"{template}: {variable}")
        raise


class _Placeholder(str):
    """`blocktranslate` looks names up by itself, and formats a missing one into this."""

    def __contains__(self, text):
        return text == "%s"

    def __mod__(self, name):
        found.add(f"blocktranslate: {name}")
        return ""


@pytest.fixture(autouse=True, scope="session")
def watch_templates():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Variable, "resolve", _watched_resolve)
        yield


@pytest.fixture(autouse=True)
def no_undefined_variables():
    # For each test, since one that changes the settings may leave a new engine behind.
    Engine.get_default().string_if_invalid = _Placeholder()
    yield
    faults = sorted(found)
    found.clear()
    assert not faults, f"Undefined in a template: {'; '.join(faults)}"
