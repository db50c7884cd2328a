"""Fields inside Arrow columns. Only the values at a path's end are taken out, so no other can change."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import pyarrow as pa

from flipper.formats._tables.paths import Selector


@dataclass
class Leaf:
    """The values at one path. Changing `values` changes what the column is rebuilt from."""

    path: str
    type: Any
    values: list[Any]
    rows: list[int]
    ranks: list[int | None]
    """For each value, the place of its field among those asked for. None if an index leaves it out."""


def is_text(kind: Any) -> bool:
    kind = kind.value_type if pa.types.is_dictionary(kind) else kind
    return any(test(kind) for test in (pa.types.is_string, pa.types.is_large_string, pa.types.is_string_view))


def paths_of(kind: Any, path: str) -> Iterator[str]:
    if pa.types.is_struct(kind):
        for field in kind:
            yield from paths_of(field.type, f"{path}.{field.name}" if path else field.name)
    elif _is_list(kind):
        yield from paths_of(kind.value_type, f"{path}[]")
    else:
        yield path


def types_at(kind: Any, selector: Selector) -> Iterator[Any]:
    """The type of each value that the selector picks."""
    if _is_list(kind):
        for index in (None, *selector.indices):
            yield from types_at(kind.value_type, selector.item(index))
    elif pa.types.is_struct(kind):
        for field in kind:
            if field.name in selector.keys:
                yield from types_at(field.type, selector.keys[field.name])
    elif selector.rank is not None:
        yield kind


def take_apart(
    array: Any, path: str, rows: list[int], selectors: list[Selector | None], leaves: list[Leaf]
) -> Callable[[], Any]:
    """Add to `leaves` what each value's selector picks, and give the function that rebuilds the array."""
    kind = array.type
    if not any(selectors):
        return lambda: array
    if pa.types.is_struct(kind):
        children = [
            take_apart(
                array.field(i),
                f"{path}.{field.name}" if path else field.name,
                rows,
                [
                    at.keys.get(field.name) if at and is_there else None
                    for at, is_there in _valid(selectors, array)
                ],
                leaves,
            )
            for i, field in enumerate(kind)
        ]
        return lambda: pa.StructArray.from_arrays(
            [child() for child in children], fields=list(kind), mask=array.is_null()
        )
    if _is_list(kind):
        lengths = array.value_lengths().fill_null(0).to_pylist()
        items = take_apart(
            array.flatten(),
            f"{path}[]",
            [row for row, length in zip(rows, lengths, strict=True) for _ in range(length)],
            [at and at.item(i) for at, length in zip(selectors, lengths, strict=True) for i in range(length)],
            leaves,
        )
        offsets = pa.array(accumulate(lengths, initial=0), pa.int64())
        return lambda: pa.LargeListArray.from_arrays(offsets, items(), mask=array.is_null()).cast(kind)
    leaf = Leaf(path, kind, array.to_pylist(), rows, [at.rank if at else None for at in selectors])
    leaves.append(leaf)
    return lambda: _rebuilt(array, leaf.values)


def _rebuilt(array: Any, values: list[Any]) -> Any:
    if not pa.types.is_dictionary(array.type):
        return pa.array(values, array.type)
    # The old categories keep their order, and the codes their width if the new ones fit.
    codes = {value: i for i, value in enumerate(array.dictionary.to_pylist())}
    indices = [None if value is None else codes.setdefault(value, len(codes)) for value in values]
    return pa.DictionaryArray.from_arrays(
        pa.array(indices, array.type.index_type),
        pa.array(codes, array.type.value_type),
        ordered=array.type.ordered,
    )


def _valid(selectors: list[Selector | None], array: Any) -> Iterator[tuple[Selector | None, bool]]:
    return zip(selectors, array.is_valid().to_pylist(), strict=True)


def _is_list(kind: Any) -> bool:
    return any(test(kind) for test in (pa.types.is_list, pa.types.is_large_list, pa.types.is_fixed_size_list))
