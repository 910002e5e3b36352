"""Dataclasses read from YAML, with mistakes named."""

import dataclasses
import difflib
import re
import types
import typing
from pathlib import Path
from typing import Any, Literal, TypeVar

import yaml

from .errors import ModelError, one_line

T = TypeVar("T")
DEEPEST = 32
LARGEST_FILE = 1 << 18
MOST_VALUES = 100_000
LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def check_nesting(text: bytes, path: Path) -> None:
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
            raise ModelError(f"{path}: past the limit of {DEEPEST} levels or {MOST_VALUES} values")


def read_yaml(path: Path) -> dict[str, Any]:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise ModelError(f"{path}: larger than the limit of {LARGEST_FILE} bytes")
        text = path.read_bytes()
        check_nesting(text, path)
        content = yaml.load(text, LOADER)
    except ModelError:
        raise
    except OSError as error:
        raise ModelError(f"{path}: {error.strerror}") from error
    except (yaml.YAMLError, ValueError) as error:
        raise ModelError(f"{path}: not valid YAML: {one_line(error)}") from error
    if not isinstance(content, dict):
        raise ModelError(f"{path}: expected keys and values")
    return content


def build(kind: type[T], value: Any, where: str) -> T:
    """`value` as an instance of a dataclass, or of the type of one of its fields."""
    return typing.cast(T, convert(kind, value, where))


def convert(kind: Any, value: Any, where: str) -> Any:
    origin, parts = typing.get_origin(kind), typing.get_args(kind)
    if origin in (types.UnionType, typing.Union):
        return convert_union(parts, value, where)
    if dataclasses.is_dataclass(kind):
        return convert_fields(kind, expect(dict, value, where), where)
    if origin is tuple:
        items = expect(list, value, where)
        if parts[-1] is not ... and len(items) != len(parts):
            raise ModelError(f"{where}: expected {len(parts)} values, not {len(items)}")
        return tuple(convert(parts[0], item, where) for item in items)
    if origin is dict and parts[1] is Any:
        return {str(key): with_numbers(item) for key, item in expect(dict, value, where).items()}
    if origin is dict:
        return {
            str(key): convert(parts[1], item, f"{where}: {key}") for key, item in expect(dict, value, where).items()
        }
    if origin is Literal:
        if value not in parts:
            raise ModelError(f"{where}: expected one of {', '.join(parts)}, not {value!r:.60}")
        return value
    if kind in (int, float):
        return convert_number(kind, value, where)
    return expect(origin or kind, value, where)


def convert_union(options: tuple[Any, ...], value: Any, where: str) -> Any:
    """Either an optional value, or one of several dataclasses that are told apart by their `kind`."""
    if types.NoneType in options:
        return None if value is None else convert(options[0], value, where)
    by_name = {name: option for option in options for name in typing.get_args(typing.get_type_hints(option)["kind"])}
    name = convert(Literal[tuple(by_name)], expect(dict, value, where).get("kind"), f"{where}: kind")
    return convert(by_name[name], value, where)


def convert_fields(kind: Any, given: dict[str, Any], where: str) -> Any:
    hints = typing.get_type_hints(kind)
    for key in given.keys() - hints.keys():
        nearest = difflib.get_close_matches(str(key), hints, 1)
        advice = f"did you mean {nearest[0]!r}?" if nearest else f"the keys are {', '.join(hints)}"
        raise ModelError(f"{where}: unknown key {key!r}; {advice}")
    for field in dataclasses.fields(kind):
        if field.name not in given and field.default is field.default_factory is dataclasses.MISSING:
            raise ModelError(f"{where}: the key {field.name!r} is missing")
    values = {key: convert(hints[key], value, f"{where}: {key}") for key, value in given.items()}
    try:
        return kind(**values)
    except ValueError as error:
        raise ModelError(f"{where}: {error}") from error


def with_numbers(value: Any) -> Any:
    """YAML 1.1 takes 1e-3 for text."""
    return float(value) if isinstance(value, str) and re.fullmatch(r"[-+]?\d+\.?\d*[eE][-+]?\d+", value) else value


def convert_number(kind: type, value: Any, where: str) -> int | float:
    try:
        number = float(value)
        if kind is float or number.is_integer():
            return kind(number)
    except (TypeError, ValueError, OverflowError):
        pass
    raise ModelError(f"{where}: expected {'a whole' if kind is int else 'a'} number, not {value!r:.60}")


def expect(kind: type, value: Any, where: str) -> Any:
    if not isinstance(value, kind):
        names = {dict: "keys and values", list: "a list", str: "text", bool: "true or false"}
        raise ModelError(f"{where}: expected {names[kind]}, not a value of type {type(value).__name__}")
    return value


def plain(value: Any) -> Any:
    """A dataclass as the lists and dictionaries that YAML holds."""
    if dataclasses.is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in dataclasses.fields(value)}
    return [plain(item) for item in value] if isinstance(value, tuple) else value
