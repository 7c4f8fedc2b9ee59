"""SIMD for Numba. LLVM lowers it to whatever the host has: AVX-512, AVX2, NEON or plain words.

All of this is for compiled code only. Arrays must be contiguous and are indexed as if flat, with
no bounds check.
"""

import operator
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from .layout import BAND_CELLS, CELL_BITS, LANES, WORD_BITS

#: A word in each lane. It has the operators of an integer, and an integer operand fills every lane.
Lanes: TypeAlias = int

_BYTE, _WORD, _INTEGER = ir.IntType(8), ir.IntType(WORD_BITS), ir.IntType(64)

# A band's 27 bytes move as two overlapping halves, since vectors of an odd size compile badly.
_HALF = ir.VectorType(_BYTE, 16)
_SECOND_HALF = BAND_CELLS - _HALF.count


class _Vector(types.Type):  # type: ignore[misc]
    def __init__(self, bits: int, count: int) -> None:
        self.bits, self.count = bits, count
        super().__init__(f"Vector({count} x u{bits})")

    @property
    def llvm(self) -> Any:
        return ir.VectorType(ir.IntType(self.bits), self.count)


class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: _Vector) -> None:
        super().__init__(manager, vector, vector.llvm)


register_model(_Vector)(_VectorModel)
_LANES = _Vector(WORD_BITS, LANES)
_BAND_BYTES = _Vector(8, WORD_BITS)


def _shuffle(builder: Any, vector: Any, picks: Sequence[int]) -> Any:
    """Pick elements by index. The index just past the end picks zero."""
    indices = ir.VectorType(_WORD, len(picks))(list(picks))
    return builder.shuffle_vector(vector, vector.type(None), indices)


def _broadcast(builder: Any, value: Any, vector_type: Any) -> Any:
    if value.type == vector_type:
        return value
    element = builder.trunc(value, vector_type.element)
    first = builder.insert_element(vector_type(None), element, _WORD(0))
    return _shuffle(builder, first, [0] * vector_type.count)


def _address(builder: Any, array: Any, index: Any, pointee: Any) -> Any:
    return builder.bitcast(builder.gep(array, [index]), pointee.as_pointer())


def _half_address(builder: Any, data: Any, start: Any, offset: int) -> Any:
    return _address(builder, data, builder.add(start, _INTEGER(offset)), _HALF)


def _as_bits(builder: Any, flags: Any) -> Any:
    return builder.zext(builder.bitcast(flags, ir.IntType(flags.type.count)), _INTEGER)


def _define_operator(name: str, instruction: str) -> None:
    def result_type(left: Any, right: Any) -> Any:
        fits = isinstance(left, _Vector) and (right == left or isinstance(right, types.Integer))
        return left if fits else None

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        left, right = args
        return getattr(builder, instruction)(left, _broadcast(builder, right, left.type))

    for function in getattr(operator, f"__{name}__"), getattr(operator, f"__i{name}__"):
        type_callable(function)(lambda context: result_type)
        lower_builtin(function, _Vector, _Vector)(emit)
        lower_builtin(function, _Vector, types.Integer)(emit)


_define_operator("and", "and_")
_define_operator("or", "or_")
_define_operator("xor", "xor")
_define_operator("add", "add")
_define_operator("sub", "sub")
_define_operator("mul", "mul")
_define_operator("lshift", "shl")
_define_operator("rshift", "lshr")


def _primitive(returns: Any) -> Callable[[Callable[..., Any]], Callable[..., int]]:
    """Turn a function that emits LLVM instructions into one that compiled code can call.

    It is given the builder, then its arguments: an array as a pointer, an integer as 64 bits.
    """

    def define(emit: Callable[..., Any]) -> Callable[..., int]:
        def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            values = []
            for kind, value in zip(signature.args[0], _unpack(builder, args[0]), strict=True):
                if isinstance(kind, types.Array):
                    value = context.make_array(kind)(context, builder, value).data
                elif isinstance(kind, types.Integer):
                    value = context.cast(builder, value, kind, types.int64)
                values.append(value)
            result = emit(builder, *values)
            return context.get_dummy_value() if result is None else result

        def resolve(context: Any, *args: Any) -> Any:
            return returns(types.StarArgTuple.from_types(args)), generate

        resolve.__name__, resolve.__doc__ = emit.__name__, emit.__doc__
        primitive: Callable[..., int] = intrinsic(resolve)
        return primitive

    return define


def _unpack(builder: Any, values: Any) -> list[Any]:
    return [builder.extract_value(values, index) for index in range(len(values.type.elements))]


@_primitive(_LANES)
def in_every_lane(builder: Any, word: Any) -> Any:
    return _broadcast(builder, word, _LANES.llvm)


@_primitive(_LANES)
def load(builder: Any, state: Any, slot: Any) -> Any:
    start = builder.mul(slot, _INTEGER(LANES))
    return builder.load(_address(builder, state, start, _LANES.llvm), align=4)


@_primitive(types.void)
def store(builder: Any, state: Any, slot: Any, lanes: Any) -> None:
    start = builder.mul(slot, _INTEGER(LANES))
    builder.store(lanes, _address(builder, state, start, _LANES.llvm), align=4)


@_primitive(types.int64)
def load_lane(builder: Any, state: Any, slot: Any, lane: Any) -> Any:
    column = builder.gep(state, [lane])
    word = builder.load(builder.gep(column, [builder.mul(slot, _INTEGER(LANES))]))
    return builder.zext(word, _INTEGER)


@_primitive(types.void)
def store_lane(builder: Any, state: Any, slot: Any, lane: Any, word: Any) -> None:
    column = builder.gep(state, [lane])
    address = builder.gep(column, [builder.mul(slot, _INTEGER(LANES))])
    builder.store(builder.trunc(word, _WORD), address)


@_primitive(types.int64)
def equal(builder: Any, vector: Any, value: Any) -> Any:
    """One bit for each element that equals `value`."""
    value = _broadcast(builder, value, vector.type)
    return _as_bits(builder, builder.icmp_unsigned("==", vector, value))


@_primitive(types.int64)
def below(builder: Any, vector: Any, limit: Any) -> Any:
    """One bit for each element that, unsigned, is less than `limit`."""
    limit = _broadcast(builder, limit, vector.type)
    return _as_bits(builder, builder.icmp_unsigned("<", vector, limit))


@_primitive(_BAND_BYTES)
def load_band(builder: Any, data: Any, start: Any) -> Any:
    """Read 27 bytes. The elements that belong to no cell are zero."""
    low = builder.load(_half_address(builder, data, start, 0), align=1)
    high = builder.load(_half_address(builder, data, start, _SECOND_HALF), align=1)
    both = builder.shuffle_vector(
        low, high, ir.VectorType(_WORD, WORD_BITS)(list(range(WORD_BITS)))
    )
    picks = [WORD_BITS] * WORD_BITS
    for cell, bit in enumerate(CELL_BITS):
        picks[bit] = cell if bit < _HALF.count else _HALF.count + cell - _SECOND_HALF
    return _shuffle(builder, both, picks)


@_primitive(types.void)
def store_band(builder: Any, data: Any, start: Any, band: Any) -> None:
    """Write 27 bytes."""
    for offset in 0, _SECOND_HALF:
        half = _shuffle(builder, band, CELL_BITS[offset : offset + _HALF.count])
        builder.store(half, _half_address(builder, data, start, offset), align=1)


@_primitive(_BAND_BYTES)
def fill_cells(builder: Any, cells: Any, value: Any) -> Any:
    """`value` in the given cells, and zero elsewhere."""
    flags = builder.bitcast(builder.trunc(cells, _WORD), ir.VectorType(ir.IntType(1), WORD_BITS))
    band = _BAND_BYTES.llvm
    return builder.select(flags, _broadcast(builder, value, band), band(None))


@_primitive(types.int64)
def count_bits(builder: Any, word: Any) -> Any:
    return builder.ctpop(word)
