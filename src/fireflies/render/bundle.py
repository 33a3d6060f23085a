"""The screen's JavaScript and CSS as text that can stand inside a page, in ASCII."""

import posixpath
import re
from importlib import resources

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function|const|class) (\w+))", re.MULTILINE)
_COMMENT = re.compile(r"/\*\* @.*?\*/ ?|^ */\*(?s:.*?)\*/|^ *//.*", re.MULTILINE)
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")


def asset(path: str) -> str:
    """The text of a file in this package, such as `replay/page.html`."""
    return resources.files(__package__).joinpath(*path.split("/")).read_text(encoding="utf-8")


def script(entry: str) -> str:
    """A JavaScript module with all that it imports, as one script. Each keeps its own scope.

    It understands only the forms that our own modules use: `import { a, b as c } from "./d.js";`
    and `export` before a function, a class or a constant.
    """
    scopes: dict[str, str] = {}

    def add(path: str) -> str:
        def imported(found: re.Match[str]) -> str:
            other = posixpath.normpath(posixpath.join(posixpath.dirname(path), found[2]))
            return f"const {found[1].replace(' as ', ': ')} = {add(other)};"

        module = f'modules["{path}"]'
        if path not in scopes:
            source = _IMPORT.sub(imported, _minified(asset(path)))
            exports = ", ".join(name for _, name in _EXPORT.findall(source))
            body = _EXPORT.sub(r"\1", source)
            scopes[path] = f"{module} = (() => {{\n{body}\nreturn {{ {exports} }};\n}})();"
        return module

    add(entry)
    whole = "\n".join(['"use strict";', "const modules = {};", *scopes.values()])
    return _NOT_ASCII.sub(lambda found: f"\\u{{{ord(found[0]):x}}}", whole)


def style(*folders: str) -> str:
    """All the style sheets in some folders of this package, as one."""
    paths = [
        f"{folder}/{name}"
        for folder in folders
        for name in sorted(file.name for file in (resources.files(__package__) / folder).iterdir())
        if name.endswith(".css")
    ]
    whole = "\n".join(_minified(asset(path)) for path in paths)
    return _NOT_ASCII.sub(lambda found: f"\\{ord(found[0]):x} ", whole)


def _minified(source: str) -> str:
    """Source without its indentation, its types, and comments that have lines of their own."""
    return "\n".join(filter(None, map(str.strip, _COMMENT.sub("", source).split("\n"))))
