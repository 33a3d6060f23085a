"""Writes the files that are made from the library itself. A test holds them to it."""

import inspect
import json
import re
from enum import Enum
from functools import cache
from importlib import import_module
from pathlib import Path
from string import Formatter

import attrs
import click

from fireflies import MESSAGES, Flashlights, Hive
from fireflies.adapters.protocol.typescript import declarations
from fireflies.cli import commands
from fireflies.log import log_schema
from tools.catalogue import our_keys, template
from tools.reference import Reference

ROOT = Path(__file__).parent.parent
PUBLIC = (
    "fireflies",
    "fireflies.flashlights",
    "fireflies.hive",
    "fireflies.hive.firefly",
    "fireflies.log",
    "fireflies.formats",
    "fireflies.bots",
    "fireflies.render",
    "fireflies.adapters.uhp",
    "fireflies.adapters.pettingzoo",
    "fireflies.adapters.encodings",
    "fireflies.adapters.protocol",
    "fireflies.web",
    "fireflies.testing",
)
PRIVATE_CONSTRUCTORS = {
    "Board",
    "HiveState",
    "InvalidValue",
    "Node",
    "NotationError",
    "Record",
    "Symmetry",
}


def _signature(function):
    """Names, kinds and defaults. Annotations are left out, since each Python spells its own."""
    parameters = inspect.signature(function).parameters.values()
    bare = [p.replace(annotation=p.empty) for p in parameters if p.name != "self"]
    return re.sub("=<.*?>", "=...", str(inspect.Signature(bare)))


def _has_public_constructor(cls):
    ours = inspect.isfunction(cls.__init__) and cls.__init__.__module__.startswith("fireflies")
    return ours and cls.__name__ not in PRIVATE_CONSTRUCTORS


def _constructor(cls):
    """The parameters that the reference shows for making a class, or `None`."""
    if issubclass(cls, Enum) or not _has_public_constructor(cls):
        return None
    parameters = []
    for parameter in list(inspect.signature(cls.__init__).parameters.values())[1:]:
        if parameter.kind is parameter.KEYWORD_ONLY and "*" not in parameters:
            parameters.append("*")
        bare = str(parameter.replace(annotation=parameter.empty))
        parameters.append(re.sub("=(<.*>|NOTHING)", "=...", bare))
    return parameters


def _members(cls):
    ours = [base for base in cls.__mro__ if base.__module__.startswith("fireflies")]
    fields = {field.name for field in attrs.fields(cls)} if attrs.has(cls) else set()
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    for name in sorted(names | fields):
        if not name.startswith("_"):
            member = None if name in fields else getattr(cls, name, None)
            yield name + (_signature(member) if callable(member) else "")


def _described(name, value):
    if inspect.isroutine(value):  # a compiled function too
        return [name + _signature(value)]
    if not inspect.isclass(value) or not value.__module__.startswith("fireflies"):
        return [name]
    if issubclass(value, Enum):
        return [f"{name}: {' '.join(f'{m.name}={m.value}' for m in value)}"]
    bases = [base.__name__ for base in value.__mro__[1:] if issubclass(base, Exception)]
    title = name + (_signature(value.__init__) if _has_public_constructor(value) else "")
    title += f" < {', '.join(base for base in bases if base[0] != '_')}" if bases else ""
    return [title, *(f"{name}.{member}" for member in _members(value))]


def _commands():
    context = click.Context(commands, info_name="fireflies", terminal_width=88)
    for name in commands.list_commands(context):
        command = commands.get_command(context, name)
        yield name, command, click.Context(command, context, name, max_content_width=88)


def surface():
    """Every public name, signature, command-line flag and refusal's key, one a line."""
    lines, seen = [], {}
    for module in map(import_module, PUBLIC):
        for name in sorted(module.__all__):
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            first = seen.setdefault(id(value), path) if callable(value) else path
            same = first != path and inspect.isclass(value) and value is not int
            lines += [f"{path} = {first}"] if same else _described(path, value)
    lines += [f"$ fireflies {' '.join(each.opts)}" for each in commands.params]
    for name, command, _ in _commands():
        lines.append(f"$ fireflies {name}")
        for each in command.params:
            facts = ["flag" if getattr(each, "is_flag", False) else "value"]
            facts += ["many"] * (each.multiple or each.nargs < 0) + ["required"] * each.required
            lines.append(f"$ fireflies {name} {' '.join(each.opts)} ({', '.join(facts)})")
    for key in our_keys():
        params = {field for _, field, _, _ in Formatter().parse(MESSAGES[key]) if field}
        lines.append(f"MESSAGES {key} {' '.join(sorted(params))}".strip())
    return "\n".join(lines) + "\n"


def _between_marks(page, text):
    """A page with `text` in place of what stands between its two marks."""
    before, mark, rest = (ROOT / page).read_text("utf-8").partition("<!-- make generated -->\n")
    return before + mark + text + rest[rest.index("<!-- end -->") :]


@cache
def generated():
    """The text that each generated file should have, by its path."""
    titles = {"Flashlights & Fireflies": Flashlights, "Hive": Hive}
    charts = (f"### {t}\n\n```mermaid\n{game.chart.mermaid()}\n```\n" for t, game in titles.items())
    helps = (f"### {n}\n\n```text\n{c.get_help(context)}\n```\n" for n, c, context in _commands())
    return {
        "docs/rules.md": _between_marks("docs/rules.md", "\n".join(charts)),
        "docs/commands.md": _between_marks("docs/commands.md", "\n".join(helps)),
        "docs/reference.md": Reference(ROOT / "src", PUBLIC, _constructor).page(),
        "src/fireflies/render/screen/protocol.d.ts": declarations(),
        "src/fireflies/locale/fireflies.pot": template(),
        "docs/log.schema.json": json.dumps(log_schema(), indent=1) + "\n",
        "tests/promises/surface-next.txt": surface(),
    }


if __name__ == "__main__":
    for path, text in generated().items():
        (ROOT / path).write_text(text, encoding="utf-8", newline="\n")
