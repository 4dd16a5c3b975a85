"""The elements of a workbook's XML, streamed so that no shape of document takes much memory."""

from collections.abc import Container, Iterable, Iterator
from functools import cache
from xml.parsers import expat

from euchre.league.sheets.limits import MAX_CELL_LENGTH

XmlElement = tuple[str, dict[str, str], str]
"""An element's name, its attributes, and the value or text in it as a cell would show it."""

# Each is many times what a spreadsheet program writes, and bounds something that expat keeps.
_MAX_DEPTH = 100
_MAX_NAMES_LENGTH = 50_000
_MAX_TOKEN_LENGTH = 500_000


def xml_elements(chunks: Iterable[bytes], wanted: Container[str]) -> Iterator[XmlElement]:
    """The wanted elements, each as it closes. Raises ValueError or ExpatError at damage."""
    unprefixed = cache(lambda tag: tag.rpartition(":")[2])
    opened: list[tuple[str, dict[str, str]]] = [("", {})]
    closed: list[XmlElement] = []
    pieces: list[str] = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        name = unprefixed(tag)
        # The text in rPh is a guide to pronunciation, which a cell does not show.
        if name == "v" or (name == "t" and opened[-1][0] != "rPh"):
            parser.CharacterDataHandler = pieces.append
        opened.append((name, attributes))

    def end(tag: str) -> None:
        name, attributes = opened.pop()
        if name in ("v", "t"):
            parser.CharacterDataHandler = None
        elif name in wanted:
            text = "".join(pieces)[:MAX_CELL_LENGTH]
            closed.append((name, attributes, "" if text.isspace() else text))
            pieces.clear()

    def forbid_entities(*declaration: object) -> None:
        raise ValueError("a document type's entities could expand without end")

    names: dict[str, str] = {}
    parser = expat.ParserCreate(intern=names)
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.StartDoctypeDeclHandler = forbid_entities
    fed = 0
    for chunk in chunks:
        parser.Parse(chunk, False)
        fed += len(chunk)
        unfinished = fed - parser.CurrentByteIndex + sum(map(len, pieces)) + len(pieces)
        if (
            len(opened) > _MAX_DEPTH
            or sum(map(len, names)) > _MAX_NAMES_LENGTH
            or unfinished > _MAX_TOKEN_LENGTH
        ):
            raise ValueError("no spreadsheet program writes such XML")
        yield from closed
        closed.clear()
    parser.Parse(b"", True)
    yield from closed
