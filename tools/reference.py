"""Writes the reference as Markdown, from the source's signatures and docstrings.

The source is read by griffe and not by `inspect`, so that annotations appear as they were written,
on every Python and in both builds.
"""

import textwrap
from enum import Enum
from importlib import import_module

import griffe

INTRODUCTION = """\
# Reference

These are all the public names. `make generated` writes this page from the source.
"""
WIDTH = 100
STARS = {griffe.ParameterKind.var_positional: "*", griffe.ParameterKind.var_keyword: "**"}


def annotated(name, annotation, default=None):
    text = f"{name}: {annotation}" if annotation else name
    return text if default is None else text + (" = " if annotation else "=") + str(default)


def parameters_of(function):
    """Each parameter as it is written, with the markers `*` and `/`."""
    kinds = [parameter.kind for parameter in function.parameters]
    for at, parameter in enumerate(function.parameters):
        star = STARS.get(parameter.kind, "")
        if parameter.kind is griffe.ParameterKind.keyword_only:
            if not {parameter.kind, griffe.ParameterKind.var_positional} & set(kinds[:at]):
                yield "*"
        if parameter.name in ("self", "cls"):
            continue
        default = None if star else parameter.default
        yield annotated(star + parameter.name, parameter.annotation, default)
        if parameter.kind is griffe.ParameterKind.positional_only:
            if parameter.kind not in kinds[at + 1 :]:
                yield "/"


def call(name, parameters, returns=None, width=None):
    """A signature, with a line for each parameter if it is wider than `width`."""
    parameters, end = list(parameters), f") -> {returns}" if returns else ")"
    line = f"{name}({', '.join(parameters)}{end}"
    if width is None or len(line) <= width:
        return line
    return f"{name}(\n" + "".join(f"    {parameter},\n" for parameter in parameters) + end


def signatures(name, function, width=None):
    forms = function.overloads or [function]
    return [call(name, parameters_of(form), form.returns, width) for form in forms]


def sections_of(documented):
    return documented.docstring.parse("google", warnings=False) if documented.docstring else []


def prose(documented):
    """A docstring as paragraphs of Markdown. Sections such as `Args:` become lists."""
    paragraphs = []
    for section in sections_of(documented):
        title = (section.title or section.kind.value).capitalize()
        if section.kind is griffe.DocstringSectionKind.text:
            paragraphs.append(section.value)
        elif section.kind is griffe.DocstringSectionKind.admonition:
            paragraphs.append(f"{title}: {section.value.description}")
        elif section.kind is griffe.DocstringSectionKind.examples:
            paragraphs += [f"```pycon\n{text}\n```" for _, text in section.value]
        elif section.kind is not griffe.DocstringSectionKind.attributes:  # shown with the members
            paragraphs += [f"{title}:", "\n".join(map(list_item, section.value))]
    return paragraphs


def list_item(element):
    label = getattr(element, "name", None) or element.annotation
    return f"- `{label}`: {' '.join(element.description.split())}"


def descriptions_in(cls):
    """The paragraphs that describe each member: its docstring, or its line under `Attributes:`."""
    found = {name: prose(member) for name, member in cls.members.items() if member.docstring}
    for section in sections_of(cls):
        if section.kind is griffe.DocstringSectionKind.attributes:
            found |= {each.name: [" ".join(each.description.split())] for each in section.value}
    return found


def member_entry(name, member, paragraphs):
    if not (member and member.is_function):
        title = f"`{annotated(name, getattr(member, 'annotation', None))}`"
    elif any(str(decorator.value).endswith("property") for decorator in member.decorators):
        title = f"`{annotated(name, member.returns)}`"  # one of our own, which griffe does not know
    else:
        prefix = "classmethod " if "classmethod" in member.labels else ""
        title = "<br>".join(f"{prefix}`{form}`" for form in signatures(name, member))
    return "\n\n".join([f"- {title}", *(textwrap.indent(text, "    ") for text in paragraphs)])


class Reference:
    """The page, for some public modules of the package under `source`."""

    def __init__(self, source, modules, constructor_of):
        """`constructor_of` gives the parameters of a class, or `None` if users do not make it."""
        self.constructor_of = constructor_of
        self.package = griffe.load("fireflies", search_paths=[source], resolve_aliases=True)
        self.names = {module: sorted(import_module(module).__all__) for module in modules}
        self.homes = {}  # where each object is described, by the path of its definition
        for module, names in self.names.items():
            for name in names:
                self.homes.setdefault(self.find(f"{module}.{name}").path, f"{module}.{name}")

    def find(self, path):
        found = self.package[path.partition(".")[2]] if "." in path else self.package
        return found.final_target if found.is_alias else found

    def page(self):
        contents = "\n".join(f"- [`{name}`](#{name.replace('.', '')})" for name in self.names)
        blocks = [INTRODUCTION + "\n" + contents]
        for module, names in self.names.items():
            index = ", ".join(f"[`{name}`](#{module}.{name})" for name in names)
            blocks += [f"## `{module}`", *prose(self.find(module)), index]
            for name in names:
                blocks += [f'<a id="{module}.{name}"></a>', f"### `{name}`"]
                blocks += self.entry(module, name)
        return "\n\n".join(blocks) + "\n"

    def entry(self, module, name):
        found = self.find(f"{module}.{name}")
        if (home := self.homes[found.path]) != f"{module}.{name}":
            return [f"The same as [`{home}`](#{home})."]
        if found.is_class:
            return self.class_entry(name, found, getattr(import_module(module), name))
        if found.is_function:
            code = "\n".join(signatures(name, found, WIDTH))
        else:
            short = found.value and len(f"{name} = {found.value}") <= WIDTH
            code = annotated(name, found.annotation) + (f" = {found.value}" if short else "")
        return [f"```py\n{code}\n```", *prose(found)]

    def class_entry(self, name, found, cls):
        blocks = []
        if (parameters := self.constructor_of(cls)) is not None:
            if written := found.members.get("__init__"):
                parameters = parameters_of(written)
            blocks.append(f"```py\n{call(name, parameters, width=WIDTH)}\n```")
        blocks += prose(found)
        bases = [self.homes[base.path] for base in found.mro() if base.path in self.homes]
        if bases:
            links = (f"[`{base.rpartition('.')[2]}`](#{base})" for base in bases)
            blocks.append(f"Inherits from {', '.join(links)}.")
        values = list(cls.__members__) if issubclass(cls, Enum) else []
        if values:
            blocks.append(f"Members: {', '.join(f'`{value}`' for value in values)}.")
        return blocks + self.member_entries(found, values)

    def member_entries(self, cls, enum_values):
        """What a class defines or has from a private base. An override inherits its description."""
        members, descriptions = {}, {}
        for owner in cls, *cls.mro():
            described = descriptions_in(owner)
            descriptions = described | descriptions
            if owner is cls or owner.path not in self.homes:
                for name in *owner.members, *described:
                    members.setdefault(name, owner.members.get(name))
        return [
            member_entry(name, member, descriptions.get(name, []))
            for name, member in members.items()
            if not name.startswith("_") and (name in descriptions or name not in enum_values)
        ]
