"""Parquet, through pyarrow. The schema, the metadata, the compression and the order of the rows are kept."""

import io
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from typing import IO, Any

import pyarrow as pa
import pyarrow.parquet as pq

from flipper._flipper import Flipper
from flipper.formats._errors import FormatError
from flipper.formats._tables.batch import Mapper, Outcome
from flipper.formats._tables.columns import is_text, paths_of, types_at
from flipper.formats._tables.parquet_rows import Batch, flip_batch
from flipper.formats._tables.paths import selector_for, taken_marker, unknown_field
from flipper.formats._tables.recipe import Recipe

_BATCH_BYTES, _MOST_BATCH_ROWS = 1 << 18, 2048
# A row group is held until it is written, so a larger one is cut up.
_GROUP_BYTES = 1 << 24


def flip_parquet(file: IO[bytes], flipper: Flipper, recipe: Recipe, mapper: Mapper) -> Iterator[Outcome]:
    try:
        source = pq.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
        _check(source.schema_arrow, recipe)
        sink = _Sink()
        schema = _with_room_for_categories(source, recipe)
        with closing(_writer(source, schema, sink, recipe)) as writer:
            held: list[Any] = []
            size = 0
            for outcome, batch in mapper(partial(flip_batch, flipper, recipe), _batches(source, schema)):
                held.append(batch.rows)
                size += batch.rows.nbytes
                if batch.ends_group or size > _GROUP_BYTES:
                    group = pa.concat_tables(held)
                    writer.write_table(group, row_group_size=group.num_rows)
                    held, size = [], 0
                outcome.packed = sink.take()
                yield outcome
        yield Outcome(packed=sink.take())
    except (pa.ArrowException, OSError, UnicodeDecodeError) as error:
        if isinstance(error, OSError) and error.errno:
            raise
        cause = " ".join(str(error).split())
        raise FormatError(
            f"not Parquet that pyarrow can rewrite ({cause:.200}); use a complete copy"
        ) from None


def _check(schema: Any, recipe: Recipe) -> None:
    row = pa.struct(schema)
    if not recipe.fields:
        raise unknown_field(None, paths_of(row, ""))
    for field in filter(None, [*recipe.fields, recipe.label]):
        kinds = list(types_at(row, selector_for([field])))
        if not kinds:
            raise unknown_field(field, paths_of(row, ""))
        # A column of nothing but nulls has no type.
        if field != recipe.label and not any(is_text(kind) or pa.types.is_null(kind) for kind in kinds):
            raise FormatError(f"the field {field!r} holds {kinds[0]}, not text; name another")
    if recipe.marker and recipe.marker in schema.names:
        raise taken_marker(recipe.marker)


def _with_room_for_categories(source: Any, recipe: Recipe) -> Any:
    """The schema. pandas codes up to 127 categories in a byte, and flipping can double their number."""
    schema = source.schema_arrow
    for i, field in enumerate(schema):
        if field.name in recipe.fields and pa.types.is_dictionary(field.type):
            groups = (source.read_row_group(n, [field.name])[0] for n in range(source.num_row_groups))
            counts = (len(chunk.dictionary) for group in groups for chunk in group.chunks)
            bits = field.type.index_type.bit_width
            if bits < 32 and any(2 * count >= 2 ** (bits - 1) for count in counts):
                wider = pa.dictionary(pa.int32(), field.type.value_type, field.type.ordered)
                schema = schema.set(i, field.with_type(wider))
    return schema


def _batches(source: Any, schema: Any) -> Iterator[Batch]:
    number = 0
    for i in range(source.num_row_groups):
        group = source.metadata.row_group(i)
        size = min(_MOST_BATCH_ROWS, 1 + _BATCH_BYTES * group.num_rows // max(group.total_byte_size, 1))
        end = number + group.num_rows
        for rows in source.iter_batches(size, row_groups=[i], use_threads=False):
            yield Batch(
                rows if rows.schema == schema else rows.cast(schema), number, number + rows.num_rows == end
            )
            number += rows.num_rows


def _writer(source: Any, schema: Any, sink: "_Sink", recipe: Recipe) -> Any:
    if recipe.marker:
        schema = schema.append(pa.field(recipe.marker, pa.bool_()))
    group = source.metadata.row_group(0) if source.num_row_groups else None
    codec = group.column(0).compression if group else "SNAPPY"
    return pq.ParquetWriter(
        sink,
        schema,
        compression={"UNCOMPRESSED": "NONE", "LZ4_RAW": "LZ4"}.get(codec, codec),
        use_deprecated_int96_timestamps=any(column.physical_type == "INT96" for column in source.schema),
    )


class _Sink(io.RawIOBase):
    """Takes what pyarrow writes, so that it can be passed on like any other output."""

    def __init__(self) -> None:
        self._blocks: list[bytes] = []

    def writable(self) -> bool:
        return True

    def write(self, block: Any) -> int:
        self._blocks.append(bytes(block))
        return len(block)

    def take(self) -> bytes:
        blocks, self._blocks = self._blocks, []
        return b"".join(blocks)
