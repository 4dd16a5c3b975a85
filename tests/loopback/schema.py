"""Checking a value against a part of Discord's OpenAPI document, quickly and to the very field."""

import json
from functools import cache

from jsonschema import Draft202012Validator, validators

from tests.support.shared import SHARED

DOCUMENT = SHARED / "discord-api" / "openapi.json"
SNOWFLAKE = "#/components/schemas/SnowflakeType"

# Most of a message is as it was in the one before, so a field that has passed is not checked again.
# It is known by the `id` of its schema, which is safe because `Checker` keeps every schema alive.
_passed = set()


@cache
def document():
    return json.loads(DOCUMENT.read_bytes())


def resolve(node):
    """What a node of the document refers to, or the node itself."""
    if "$ref" not in node:
        return node
    _, section, kind, name = node["$ref"].split("/")
    return document()[section][kind][name]


class Checker:
    """Checks values by the document's schemas. With `integer_ids`, an id need not be a string."""

    def __init__(self, *, integer_ids):
        self._integer_ids = integer_ids
        self._named, self._compiled = {}, []

    def compile(self, schema):
        """A function that gives a value's first fault, as a path and a reason, or None."""
        validator = _Validator(self._inlined(schema))
        self._compiled.append(validator)

        def first_fault(value):
            if not (error := next(validator.iter_errors(value), None)):
                return None
            while error.context:
                error = max(error.context, key=lambda each: len(each.absolute_path))
            path = list(error.absolute_path)
            if error.validator == "required":
                path.append(next(key for key in error.validator_value if key not in error.instance))
            # The library's own message quotes the value, which may be a token or a hand.
            return path, f"Fails {error.validator}: {error.validator_value}"[:200]

        return first_fault

    def _inlined(self, node):
        if isinstance(node, list):
            return [self._inlined(each) for each in node]
        if not isinstance(node, dict):
            return node
        if name := node.get("$ref"):
            if name not in self._named:
                self._named[name] = target = {}  # before it is filled, as it may refer to itself
                target.update(self._inlined(resolve(node)))
                if name == SNOWFLAKE and self._integer_ids:
                    target.update(type=["string", "integer"], minimum=0)
            beside = {key: node[key] for key in node.keys() - {"$ref", "description"}}
            named = self._named[name]
            return {"allOf": [named, self._inlined(beside)]} if beside else named
        node = {key: self._inlined(value) for key, value in node.items()}
        if node.get("oneOf") and all("const" in each for each in node["oneOf"]):
            node["enum"] = [each["const"] for each in node.pop("oneOf")]
        return node


def _properties(validator, properties, instance, schema):
    for name, value in instance.items() if isinstance(instance, dict) else ():
        if name in properties and (key := hash((id(properties[name]), repr(value)))) not in _passed:
            errors = list(validator.descend(value, properties[name], path=name))
            if not errors:
                _passed.add(key)
            yield from errors


def _union(keyword):
    """`oneOf` or `anyOf`, tried only on the branches that the value's type leaves open."""

    def check(validator, branches, instance, schema):
        possible = [each for each in branches if _may_match(each, instance)] or branches
        if len(possible) == 1:
            return validator.descend(instance, possible[0])
        return Draft202012Validator.VALIDATORS[keyword](validator, possible, instance, schema)

    return check


def _may_match(branch, instance):
    if branch.get("type") == "null":
        return instance is None
    tags = branch.get("properties", {}).get("type", {}).get("enum")
    tagged = tags and isinstance(instance, dict) and "type" in instance
    return not tagged or instance["type"] in tags


_Validator = validators.extend(
    Draft202012Validator,
    {"properties": _properties, "oneOf": _union("oneOf"), "anyOf": _union("anyOf")},
)
