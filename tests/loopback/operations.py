"""What Discord's OpenAPI document allows each route to be asked, and to reply."""

import re
from functools import cache

from tests.loopback.errors import InvalidField
from tests.loopback.schema import Checker, document, resolve

# discord.py sends some ids as integers, which Discord accepts and never sends back.
_REQUESTS, _REPLIES = Checker(integer_ids=True), Checker(integer_ids=False)
_BOOLEANS = {"true": True, "1": True, "false": False, "0": False}
_PART = re.compile(r"{(\w+)}")
JSON, MULTIPART = "application/json", "multipart/form-data"


class InvalidReply(Exception):
    """The loopback server has answered as Discord would not."""


def operation_for(route, parts):
    """The document's operation for a request to one of our routes."""
    template = _PART.sub("{}", route.template)
    if parts[-1:] == ("@original",):
        template = template.removesuffix("{}") + "@original"
    return _operation(route.method.lower(), template)


@cache
def _operation(method, template):
    (path,) = (each for each in document()["paths"] if _PART.sub("{}", each) == template)
    return Operation(method, path)


class Operation:
    """One method of one path. Each of its schemas is compiled when it is first needed."""

    def __init__(self, method, path):
        self._name = f"{method.upper()} {path}"
        self._part_names = _PART.findall(path)
        item = document()["paths"][path]
        self._described = item[method]
        parameters = [*item.get("parameters", ()), *self._described.get("parameters", ())]
        self._parameters = {each["name"]: each["schema"] for each in parameters}
        self._check_parameters = _REQUESTS.compile({"properties": self._parameters})
        self._body_check = cache(self._compile_body)
        self._reply_check = cache(self._compile_reply)

    def check_request(self, parts, call):
        """Raise `InvalidField` for the first fault in the path, the query or the body."""
        given = {name: self._typed(name, text) for name, text in call.query.items()}
        given.update(zip(self._part_names, parts, strict=False))
        fault = self._check_parameters(given)
        if not fault and "requestBody" in self._described:
            fault = self._body_check(MULTIPART if call.files else JSON)(call.body)
        if fault:
            path, reason = fault
            raise InvalidField(".".join(map(str, path)), reason)

    def check_reply(self, status, body):
        """Raise `InvalidReply` unless the document has this reply. It describes no 5xx."""
        if status < 500 and (fault := self._reply_check(status)(body)):
            raise InvalidReply(f"{self._name} replied {status} with a fault at {fault}")

    def _typed(self, name, text):
        kind = self._parameters.get(name, {}).get("type")
        if kind == "boolean":
            return _BOOLEANS.get(text.lower(), text)
        return int(text) if kind == "integer" and text.isdecimal() else text

    def _compile_body(self, media_type):
        forms = self._described["requestBody"]["content"]
        if media_type not in forms:
            raise InvalidField("files", "This route takes no files.")
        return _REQUESTS.compile(forms[media_type]["schema"])

    def _compile_reply(self, status):
        replies = self._described["responses"]
        if not (reply := replies.get(str(status)) or replies.get(f"{status // 100}XX")):
            raise InvalidReply(f"{self._name} never replies {status}")
        content = resolve(reply).get("content")
        return _REPLIES.compile(content[JSON]["schema"] if content else {"type": "null"})
