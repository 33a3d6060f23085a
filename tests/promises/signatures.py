"""Holds a list of the public surface against an earlier release's."""

import ast
import re


def _split(line):
    """A line's name, what stands in its brackets, and the rest."""
    if line.startswith("MESSAGES"):
        return line, None, ""
    if command := re.fullmatch(r"(\$ .*?)(?: \((.*)\))?", line):
        return command[1], command[2], ""
    return re.fullmatch(r"([\w.]+)(?:\((.*)\))?(.*)", line).groups()


def _parameters(text):
    """The names that may be given by position, and every name with its default."""
    args = ast.parse(f"lambda {text}: 0").body[0].value.args
    placed = args.posonlyargs + args.args
    defaults = [None] * (len(placed) - len(args.defaults)) + args.defaults + args.kw_defaults
    every = zip(placed + args.kwonlyargs, defaults, strict=True)
    return [arg.arg for arg in placed], {arg.arg: d and ast.unparse(d) for arg, d in every}


def _still_takes(old, new):
    (old_placed, was), (placed, now) = _parameters(old), _parameters(new)
    return (
        placed[: len(old_placed)] == old_placed
        and all(name in now and default in (None, now[name]) for name, default in was.items())
        and all(default is not None for name, default in now.items() if name not in was)
    )


def _kept(line, current):
    name, old, rest = _split(line)
    if name not in current:
        return False
    new, new_rest = current[name]
    if name.startswith("$"):
        return new is not None and new.replace(", many", "") in (
            old,
            old.removesuffix(", required"),
        )
    return set(rest.split()) <= set(new_rest.split()) and (
        old is None or (new is not None and _still_takes(old, new))
    )


def broken(promised, current):
    """The promised lines that a program can no longer rely on."""
    by_name = {name: rest for name, *rest in map(_split, current)}
    return sorted(line for line in set(promised) - set(current) if not _kept(line, by_name))
