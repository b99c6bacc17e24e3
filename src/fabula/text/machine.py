"""Machine operations that the kernels need and Numba does not spell.

They are portable LLVM: each becomes the widest instruction that the processor has. None
checks bounds, so callers leave `PADDING` spare bytes after their text.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

PADDING = 128
TILE = 64

intrinsic: Callable[[Any], Callable[..., Any]] = extending.intrinsic


@intrinsic
def bytes_between(typer: Any, data: Any, at: Any, low: Any, high: Any) -> Any:
    """A 64-bit mask whose bit i says `low <= data[at + i] <= high`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        low, span = (broadcast(builder, v, 64) for v in (args[2], builder.sub(args[3], args[2])))
        block = _load(context, builder, signature, args, low.type)
        inside = builder.icmp_unsigned("<=", builder.sub(block, low), span)
        return builder.bitcast(inside, ir.IntType(64))

    return types.uint64(data, types.int64, types.uint8, types.uint8), emit


@intrinsic
def eight_bytes(typer: Any, data: Any, at: Any) -> Any:
    """`data[at : at + 8]` as one little-endian integer."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _load(context, builder, signature, args, ir.IntType(64))

    return types.uint64(data, types.int64), emit


@intrinsic
def lowest_bit(typer: Any, mask: Any) -> Any:
    """The position of the lowest bit that is set."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], ir.IntType(1)(0))

    return types.int64(types.uint64), emit


@intrinsic
def count_bits(typer: Any, mask: Any) -> Any:
    """How many bits are set."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.ctpop(args[0])

    return types.int64(types.uint64), emit


@intrinsic
def add_tile(typer: Any, table: Any, column: Any, rows: Any, factors: Any, out: Any) -> Any:
    """`out[tile] += factors @ table[rows, tile]`, for the `TILE` columns from `column`.

    The sums stay in registers. The table holds int8 or float32, and `out` float32.
    """

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        cells, ids, weights, sums = (
            context.make_array(signature.args[i])(context, builder, args[i]) for i in (0, 2, 3, 4)
        )
        floats = ir.VectorType(ir.FloatType(), TILE)
        stored = ir.VectorType(cells.data.type.pointee, TILE)
        width = builder.extract_value(cells.shape, 1)
        target = vector_pointer(builder, sums.data, args[1], floats)
        total = cgutils.alloca_once_value(builder, builder.load(target, align=1))
        with cgutils.for_range(builder, ids.nitems) as loop:
            row = builder.zext(builder.load(builder.gep(ids.data, [loop.index])), width.type)
            at = builder.add(builder.mul(row, width), args[1])
            values = builder.load(vector_pointer(builder, cells.data, at, stored), align=1)
            values = values if stored == floats else builder.sitofp(values, floats)
            factor = broadcast(builder, builder.load(builder.gep(weights.data, [loop.index])), TILE)
            term = builder.fmul(values, factor, flags=["contract"])
            builder.store(builder.fadd(builder.load(total), term, flags=["contract"]), total)
        builder.store(builder.load(total), target, align=1)

    return types.void(table, types.int64, rows, factors, out), emit


def vector_pointer(builder: Any, start: Any, index: Any, kind: Any) -> Any:
    """The address of `start[index]`, as that of a value of this kind."""
    return builder.bitcast(builder.gep(start, [index]), kind.as_pointer())


def broadcast(builder: Any, value: Any, count: int) -> Any:
    """A vector of `count` copies."""
    one = builder.insert_element(ir.VectorType(value.type, count)(None), value, ir.IntType(32)(0))
    return builder.shuffle_vector(one, one, ir.VectorType(ir.IntType(32), count)(None))


def _load(context: Any, builder: Any, signature: Any, args: Any, kind: Any) -> Any:
    start = context.make_array(signature.args[0])(context, builder, args[0]).data
    return builder.load(vector_pointer(builder, start, args[1], kind), align=1)
