"""mutmut's mutants of a file, each of which can take its function's place in a running process."""

import ast
import difflib
import hashlib
import importlib
import re
import textwrap
from pathlib import Path
from typing import NamedTuple

from mutmut.mutation.file_mutation import mutate_file_contents


class Mutant(NamedTuple):
    path: Path
    owner: str  # the function's class, or ""
    name: str
    lines: range  # of the function
    statement: range  # the lines of the statement that is changed
    original: str
    text: str

    @property
    def key(self):
        """The same for as long as the function is, wherever it moves to in its file."""
        digest = hashlib.sha256((self.original + self.text).encode()).hexdigest()[:12]
        return f"{self.path.as_posix()}:{self.owner}.{self.name}:{digest}"

    def __str__(self):
        shown = [f"  {sign} {line}" for sign, line in self.changes()]
        return "\n".join([f"{self.path}:{self.statement.start}: {self.name}", *shown])

    def changes(self):
        """Each line that goes or comes, after its sign: "-" or "+"."""
        diff = difflib.unified_diff(self.original.splitlines(), self.text.splitlines(), n=0)
        return [(line[0], line[1:].strip()) for line in [*diff][2:] if line[0] in "+-"]

    def apply(self):
        """Change the function itself, so that all who already hold it get the mutant."""
        module = importlib.import_module(module_of(self.path))
        source, made = textwrap.indent(textwrap.dedent(self.text), "    "), {}
        head = f"class {self.owner}:" if self.owner else "if True:"
        exec(f"from __future__ import annotations\n{head}\n{source}", vars(module), made)
        new = vars(made[self.owner])[self.name] if self.owner else made[self.name]
        old = vars(getattr(module, self.owner) if self.owner else module)[self.name]
        new, old = (getattr(function, "__func__", function) for function in (new, old))
        old.__code__ = new.__code__.replace(co_freevars=old.__code__.co_freevars)
        old.__defaults__, old.__kwdefaults__ = new.__defaults__, new.__kwdefaults__

    def file(self):
        """The text of the whole file, with this change."""
        lines = self.path.read_text("utf-8").splitlines()
        lines[self.lines.start - 1 : self.lines.stop - 1] = self.text.splitlines()
        return "\n".join([*lines, ""])


def module_of(path):
    return ".".join(path.with_suffix("").parts[1:]).removesuffix(".__init__")


def mutants_of(path):
    source = path.read_text("utf-8")
    made = mutate_file_contents(str(path), source)
    before, after = source.splitlines(), made.code.splitlines()
    statements = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.stmt)]
    for label in made.mutant_names:
        owner, name = re.fullmatch(r"x(?:_|ǁ(\w+?)ǁ)(\w+)__mutmut_\d+", label).groups("")
        at = made.source_span_by_mutant_name[label].start_line
        span = made.line_span_by_function_name[label]
        around = [node for node in statements if node.lineno <= at <= node.end_lineno]
        function = next(node for node in around if not isinstance(node, ast.ClassDef))
        lines, statement = (range(n.lineno, n.end_lineno + 1) for n in (function, around[-1]))
        text = "\n".join(after[span.start - 1 : span.end]).replace(label, name)
        text = text[re.search(r"^ *(async )?def ", text, re.MULTILINE).start() :].rstrip()
        original = "\n".join(before[lines.start - 1 : lines.stop - 1])
        yield Mutant(path, owner, name, lines, statement, original, text)
