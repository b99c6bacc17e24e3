"""Machine operations that the tokeniser needs and Numba does not spell.

They are portable LLVM: each becomes the widest instruction that the processor has. None
checks bounds, so callers leave `PADDING` spare bytes after their text.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

PADDING = 128


@intrinsic
def bytes_between(typer: Any, data: Any, at: Any, low: Any, high: Any) -> Any:
    """A 64-bit mask whose bit i says `low <= data[at + i] <= high`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vector = ir.VectorType(ir.IntType(8), 64)
        first = ir.Constant(ir.VectorType(ir.IntType(32), 64), None)

        def spread(value: Any) -> Any:
            one = builder.insert_element(vector(None), value, ir.IntType(32)(0))
            return builder.shuffle_vector(one, one, first)

        block = builder.sub(_load(context, builder, signature, args, vector), spread(args[2]))
        inside = builder.icmp_unsigned("<=", block, spread(builder.sub(args[3], args[2])))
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


def _load(context: Any, builder: Any, signature: Any, args: Any, kind: Any) -> Any:
    start = context.make_array(signature.args[0])(context, builder, args[0]).data
    return builder.load(builder.bitcast(builder.gep(start, [args[1]]), kind.as_pointer()), align=1)
