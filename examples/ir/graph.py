"""Draws the resources of a PCL program as a Mermaid graph.

Usage: pcl ir DIRECTORY | python3 graph.py
"""

import json
import sys
from collections.abc import Iterator
from typing import NotRequired, TypedDict

VERSION = 1
DRAWN = {"resource", "read", "component"}


class Node(TypedDict):
    """The fields of a node that the graph needs."""

    kind: str
    name: str
    dependencies: list[int]
    token: NotRequired[str | None]
    path: NotRequired[str | None]


class Program(TypedDict):
    """The files of one directory."""

    nodes: list[Node]
    order: list[int]


class Document(TypedDict):
    """One line of `pcl ir`."""

    version: int
    root: int
    programs: list[Program]


def drawn_dependencies(program: Program) -> dict[int, set[int]]:
    """For each node, the drawn nodes that it reads, directly or through locals."""
    nodes = program["nodes"]
    found: dict[int, set[int]] = {}
    for index in program["order"]:
        found[index] = set()
        for other in nodes[index]["dependencies"]:
            is_drawn = nodes[other]["kind"] in DRAWN
            found[index] |= {other} if is_drawn else found.get(other, set())
    return found


def escape(text: str) -> str:
    """Keeps a name from being read as Mermaid or HTML."""
    return "".join(c if c.isalnum() or c in " :./-" else f"#{ord(c)};" for c in text)


def graph(program: Program) -> Iterator[str]:
    """The lines of a flowchart, with an arrow from each resource to its users."""
    yield "flowchart LR"
    dependencies = drawn_dependencies(program)
    for index, node in enumerate(program["nodes"]):
        if node["kind"] in DRAWN:
            what = node.get("token") or node.get("path") or ""
            yield f'  n{index}["{escape(node["name"])}<br>{escape(what)}"]'
            for other in sorted(dependencies[index]):
                yield f"  n{other} --> n{index}"


def main() -> None:
    """Prints a graph for each document on standard input."""
    for line in sys.stdin.buffer:
        document: Document = json.loads(line)
        if document["version"] != VERSION:
            sys.exit(f"graph.py reads version {VERSION}, not {document['version']}")
        print("\n".join(graph(document["programs"][document["root"]])))


if __name__ == "__main__":
    main()
