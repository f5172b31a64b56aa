"""Every name, signature, command, flag and notebook parameter of each release is still there."""

import dataclasses
import inspect
import json
from importlib import import_module

import pytest

from helpers import PROJECT, RELEASES
from releases import record

TODAYS_NOTEBOOKS = record.notebook_parameters(PROJECT)


def recorded(file, section=None):
    """The entries of that file in every release, as test cases."""
    for release in RELEASES:
        entries = json.loads((release / file).read_text(encoding="utf-8"))
        for name, entry in (entries[section] if section else entries).items():
            yield pytest.param(name, entry, id=f"{release.name}-{name}")


def signature_breaks(released, today):
    """How a call that fitted the released parameters could fail to fit today's. New ones must be optional."""
    by_position = [spelling for spelling in released if not spelling.startswith("*")]
    moved = [old for old, new in zip(by_position, today, strict=False) if not _accepts(new, old)]
    lost = [old for old in released if not any(_accepts(new, old) for new in today)]
    added = [new for new in today if not any(_accepts(new, old) for old in released)]
    return sorted({*moved, *lost, *(new for new in added if "=" not in new and "**" not in new)})


def _accepts(new, old):
    return new == old or new.partition("=")[0] == old


def class_breaks(released, today):
    breaks = signature_breaks(released["parameters"], record.parameters(today))
    fields = {field.name for field in dataclasses.fields(today)} if dataclasses.is_dataclass(today) else set()
    breaks += [name for name in released["fields"] if name not in fields]
    breaks += [name for name in released["attributes"] if not hasattr(today, name)]
    breaks += sorted(set(released["bases"]) - {base.__name__ for base in today.__mro__})
    if released["mutable"] and today.__dataclass_params__.frozen:
        breaks.append("frozen")
    for name, parameters in released["methods"].items():
        breaks += signature_breaks(parameters, record.parameters(getattr(today, name)))
    return breaks


def breaks_of(released, today):
    if released["kind"] == "function":
        return signature_breaks(released["parameters"], record.parameters(today))
    if released["kind"] == "class":
        return class_breaks(released, today) if inspect.isclass(today) else ["no class"]
    plain_types = ("str", "int", "float", "tuple", "list", "dict")
    is_same_type = released["type"] in {base.__name__ for base in type(today).__mro__}
    return [] if is_same_type or released["type"] not in plain_types else [type(today).__name__]


@pytest.mark.parametrize(("module", "names"), list(recorded("library.json")))
def test_every_public_name_keeps_its_signature(module, names):
    today = import_module(module)
    assert [name for name in names if not hasattr(today, name)] == []
    breaks = {name: breaks_of(released, getattr(today, name)) for name, released in names.items()}
    assert {name: found for name, found in breaks.items() if found} == {}


@pytest.mark.parametrize(
    ("today", "expected"),
    [
        (lambda a, b=1, c=2, *, d=3: None, []),
        (lambda a=0, b=1: None, []),
        (lambda a: None, ["b=1"]),
        (lambda a, b=2: None, ["b=1"]),
        (lambda a, c=2, b=1: None, ["b=1"]),
        (lambda x, b=1: None, ["a", "x"]),
        (lambda a, b=1, *, d: None, ["*, d"]),
    ],
)
def test_the_comparison_tells_a_break_from_an_addition(today, expected):
    assert signature_breaks(["a", "b=1"], record.parameters(today)) == expected


@pytest.mark.parametrize(("command", "options"), list(recorded("interface.json", "commands")))
def test_every_command_keeps_its_arguments_and_flags(command, options):
    today = record.commands()[command]
    assert [option for option in options if option not in today and option | {"required": False} not in today] == []
    assert [option for option in today if option["required"] and option not in options] == []
    arguments = [option for option in options if not option["spelling"].startswith("-")]
    assert [option for option in today if option in arguments] == arguments


@pytest.mark.parametrize(("notebook", "parameters"), list(recorded("interface.json", "notebooks")))
def test_every_notebook_keeps_its_parameters(notebook, parameters):
    assert parameters.items() <= TODAYS_NOTEBOOKS[notebook].items()
