"""JSON values into typed ones. What does not fit is refused in plain words."""

from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from referee.errors import Refused

T = TypeVar("T")

_PLAIN: dict[type, str] = {
    inspect.FloatType: "a number",
    inspect.IntType: "a whole number",
    inspect.StrType: "text",
    inspect.BoolType: "true or false",
    inspect.ListType: "a list",
    inspect.VarTupleType: "a list",
    inspect.DictType: "an object",
    inspect.StructType: "an object",
}
_LIMITS = {"ge": "of at least", "gt": "above", "le": "and at most", "max_length": "no longer than"}


def convert(value: Any, kind: type[T]) -> T:
    try:
        return msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError as error:
        if isinstance(error.__cause__, Refused):
            raise error.__cause__ from None
        raise Refused(_misfit(value, kind) or str(error)) from None


def _misfit(value: Any, kind: Any) -> str:
    """The first thing that is wrong, or "" if the value fits."""
    try:
        msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError:
        wanted = inspect.type_info(kind)
    else:
        return ""
    wanted = wanted.types[0] if isinstance(wanted, inspect.UnionType) else wanted
    if isinstance(wanted, inspect.StructType) and isinstance(value, dict):
        causes = (_in_field(value, field) for field in msgspec.structs.fields(wanted.cls))
        return next(filter(None, causes), "")
    if value == "" and isinstance(wanted, inspect.StrType):
        return "expected some text"
    is_number = isinstance(wanted, inspect.FloatType | inspect.IntType)
    if is_number and type(value) not in (int, float):
        return f"expected {_PLAIN[type(wanted)]}"
    return f"expected {_described(wanted)}"


def _in_field(fields: dict[str, Any], field: msgspec.structs.FieldInfo) -> str:
    if field.name not in fields:
        return f'"{field.name}" is missing' if field.required else ""
    value, item = fields[field.name], getattr(inspect.type_info(field.type), "item_type", None)
    if isinstance(item, inspect.StructType) and isinstance(value, list):
        for number, each in enumerate(value, 1):
            if cause := _misfit(each, item.cls):
                return f"{field.name.removesuffix('s')} {number}: {cause}"
    cause = _misfit(value, field.type)
    return cause and f'"{field.name}": {cause}'


def _described(wanted: inspect.Type) -> str:
    limits = ((words, getattr(wanted, limit, None)) for limit, words in _LIMITS.items())
    words = [f"{words} {limit:g}" for words, limit in limits if limit is not None]
    if inner := getattr(wanted, "item_type", None) or getattr(wanted, "value_type", None):
        words.append(f"in which each is {_described(inner)}")
    return " ".join([_PLAIN.get(type(wanted), "a known name"), *words])
