"""Dataclasses read from YAML, with mistakes named."""

import difflib
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Annotated, Any, TypeVar

import yaml
from pydantic import BeforeValidator, ConfigDict, TypeAdapter, ValidationError

from ..errors import ModelError, one_line

T = TypeVar("T")
DEEPEST = 32
LARGEST_FILE = 1 << 18
MOST_VALUES = 100_000
LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def check_nesting(text: bytes, where: str) -> None:
    """Before anything is built. An alias counts for all that it stands for."""
    sizes: dict[str | None, int] = {}
    opened: list[tuple[str | None, int]] = []
    total = 0
    for event in yaml.parse(text, LOADER):
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, total))
            sizes[event.anchor] = MOST_VALUES  # Until it ends, an alias to it would never end.
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            sizes[anchor] = total - before
        total += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if len(opened) > DEEPEST or total > MOST_VALUES:
            raise ModelError(f"{where}: past the limit of {DEEPEST} levels or {MOST_VALUES} values")


def parse_yaml(text: bytes, where: str) -> dict[str, Any]:
    if len(text) > LARGEST_FILE:
        raise ModelError(f"{where}: larger than the limit of {LARGEST_FILE} bytes")
    try:
        check_nesting(text, where)
        content = yaml.load(text, LOADER)
    except ModelError:
        raise
    except (yaml.YAMLError, ValueError) as error:
        raise ModelError(f"{where}: not valid YAML: {one_line(error)}") from error
    if not isinstance(content, dict):
        raise ModelError(f"{where}: expected keys and values")
    return content


def read_yaml(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            return parse_yaml(file.read(LARGEST_FILE + 1), str(path))
    except OSError as error:
        raise ModelError(f"{path}: {error.strerror}") from error


def as_number(value: Any) -> Any:
    """YAML 1.1 takes 1e-3 for text."""
    return float(value) if isinstance(value, str) and re.fullmatch(r"[-+]?\d+\.?\d*[eE][-+]?\d+", value) else value


Count = Annotated[int, BeforeValidator(as_number)]
Arguments = dict[str, Annotated[Any, BeforeValidator(as_number)]]


def new_adapter(kind: Any) -> TypeAdapter[Any]:
    """A dataclass takes its settings from what holds it, so it is wrapped in a tuple."""
    return TypeAdapter(tuple[kind], config=ConfigDict(extra="forbid", ser_json_inf_nan="constants"))


adapter: Callable[[Any], TypeAdapter[Any]] = cache(new_adapter)


def keys_at(kind: Any, path: list[str | int]) -> list[str]:
    """Those of the dataclass that lies at the place of a mistake."""
    whole = adapter(kind).json_schema()
    node = whole["prefixItems"][0]
    for step in [*path, None]:
        node = node.get("anyOf", [node])[0]
        node = whole["$defs"][node["$ref"].rpartition("/")[2]] if "$ref" in node else node
        if "discriminator" in node:
            node = {"$ref": node["discriminator"]["mapping"][step]}
        elif step is not None:
            node = node["items"] if isinstance(step, int) else node["properties"][step]
    return list(node["properties"])


def build(kind: type[T], value: Any, where: str) -> T:
    """`value` as an instance of a dataclass, or of the type of one of its fields."""
    try:
        return adapter(kind).validate_python([value])[0]
    except ValidationError as error:
        # A mistyped key is the cause of the one that is then missing.
        mistake = min(error.errors(), key=lambda each: each["type"] != "unexpected_keyword_argument")
        _, *path = mistake["loc"]
        cause = mistake["msg"].removeprefix("Value error, ")
        if mistake["type"] == "unexpected_keyword_argument":
            key, keys = str(path.pop()), keys_at(kind, path)
            nearest = difflib.get_close_matches(key, keys, 1)
            advice = f"did you mean {nearest[0]!r}?" if nearest else f"the keys are {', '.join(keys)}"
            cause = f"unknown key {key!r}; {advice}"
        elif mistake["type"].startswith("int_"):
            cause = f"expected a whole number, not {mistake['input']!r:.60}"
        raise ModelError(" ".join(": ".join(map(str, [where, *path, cause])).split())) from error


def plain(value: Any) -> Any:
    """A dataclass as the lists and dictionaries that YAML holds."""
    return adapter(type(value)).dump_python((value,), mode="json")[0]
