"""TypeScript types, made from the OpenRPC description."""

import json
from collections.abc import Iterable, Iterator

from fireflies.adapters.protocol.games import installed_games
from fireflies.adapters.protocol.methods import METHODS
from fireflies.adapters.protocol.openrpc import REF_PREFIX, openrpc_document
from fireflies.core.game import AnyGame
from fireflies.core.schema import Json

_WIDTH = 100
_HEADER = "// The types of the fireflies protocol. Generated from rpc.discover: do not edit."
_ENVELOPES = """\
export type MethodName = keyof Methods;
export type ParamsOf<M extends MethodName> = Methods[M]["params"];
export type ResultOf<M extends MethodName> = Methods[M]["result"];

/** A call. Without an `id` it is a notification, and gets no response. */
export interface RpcRequest<M extends MethodName = MethodName> {
  jsonrpc: "2.0";
  id?: string | number | null;
  method: M;
  params?: ParamsOf<M>;
}

/** The answer to a call. */
export type RpcResponse<M extends MethodName = MethodName> =
  | { jsonrpc: "2.0"; id: string | number | null; result: ResultOf<M> }
  | { jsonrpc: "2.0"; id: string | number | null; error: RpcError };

/** What a server pushes to a seat. */
export type Push =
  | { jsonrpc: "2.0"; method: "update"; params: Update }
  | { jsonrpc: "2.0"; method: "ping" };
"""


def declarations(games: Iterable[AnyGame] | None = None) -> str:
    """The text of `protocol.d.ts` for some games, or else for those of this package."""
    if games is None:
        games = (g for g in installed_games() if type(g).__module__.startswith("fireflies."))
    document = openrpc_document(METHODS.values(), games)
    schemas = document["components"]["schemas"]
    types = (_declaration(name, schema) for name, schema in schemas.items())
    methods = "\n".join(line for method in document["methods"] for line in _method(method))
    comment = _comment("What each method takes and gives.")
    interface = f"{comment}\nexport interface Methods {{\n{methods}\n}}"
    return "\n\n".join([_HEADER, *types, interface, _ENVELOPES])


def _declaration(name: str, schema: Json) -> str:
    comment = f"{_comment(schema['description'])}\n" if schema.get("description") else ""
    if schema.get("properties"):
        fields = "".join(f"  {field};\n" for field in _fields(schema))
        return f"{comment}export interface {name} {{\n{fields}}}"
    line = f"export type {name} = {_type(schema)};"
    if len(line) > _WIDTH:
        line = "\n  | ".join([f"export type {name} =", *_union_members(schema)]) + ";"
    return comment + line


def _method(method: Json) -> Iterator[str]:
    """The lines of one member of the interface `Methods`."""
    params = {
        "properties": {param["name"]: param["schema"] for param in method["params"]},
        "required": [param["name"] for param in method["params"] if param["required"]],
    }
    yield f"  {_comment(method['summary'])}"
    yield f"  {_key(method['name'])}: {{"
    if method["params"]:
        yield from ("    params: {", *(f"      {field};" for field in _fields(params)), "    };")
    else:
        yield "    params: Record<string, never>;"
    yield f"    result: {_type(method['result']['schema'])};"
    yield "  };"


def _fields(schema: Json) -> Iterator[str]:
    for name, kind in schema["properties"].items():
        yield f"{_key(name)}{'' if name in schema['required'] else '?'}: {_type(kind)}"


def _type(schema: Json) -> str:
    return " | ".join(_union_members(schema))


def _union_members(schema: Json) -> list[str]:
    """A schema as the members of a TypeScript union; most have just one."""
    if "$ref" in schema:
        return [schema["$ref"].removeprefix(REF_PREFIX)]
    if "enum" in schema:
        return [json.dumps(value) for value in schema["enum"]]
    if "anyOf" in schema:
        members = [member for each in schema["anyOf"] for member in _union_members(each)]
        # A bare `string` would absorb the literals beside it, which editors then cannot suggest.
        if any(member.startswith('"') for member in members):
            return ["(string & {})" if member == "string" else member for member in members]
        return members
    match schema.get("type"):
        case "array" if "minItems" in schema:
            return [f"[{', '.join([_type(schema['items'])] * schema['minItems'])}]"]
        case "array":
            item = _type(schema["items"])
            return [f"({item})[]" if " | " in item else f"{item}[]"]
        case "object" if "additionalProperties" in schema:
            return [f"Record<string, {_type(schema['additionalProperties'])}>"]
        case "object":
            return ["Record<string, never>"]
        case "integer":
            return ["number"]
        case kind:
            return [kind or "unknown"]


def _key(name: str) -> str:
    return name if name.isidentifier() else json.dumps(name)


def _comment(text: str) -> str:
    return f"/** {text.replace('*/', '* /')} */"
