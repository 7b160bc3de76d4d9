/* Bit patterns of up to 128 bits. A pattern of a given width keeps its higher bits clear. */
#pragma once

#include <stdint.h>

typedef unsigned __int128 IrBits;
typedef __int128 IrSigned;

/* For a length or a count, which must not wrap round to a small one. */
static inline uint64_t ir_clamp_to_64_bits(IrBits number) {
    return number > UINT64_MAX ? UINT64_MAX : (uint64_t)number;
}

static inline IrBits ir_all_ones(unsigned width) {
    return width >= 128 ? ~(IrBits)0 : ((IrBits)1 << width) - 1;
}

static inline IrBits ir_sign_bit(unsigned width) {
    return ir_all_ones(width) ^ (ir_all_ones(width) >> 1);
}

static inline IrSigned ir_signed(IrBits bits, unsigned width) {
    return (IrSigned)((bits ^ ir_sign_bit(width)) - ir_sign_bit(width));
}

static inline unsigned ir_count_ones(IrBits bits) {
    return (unsigned)(__builtin_popcountll((uint64_t)bits) + __builtin_popcountll((uint64_t)(bits >> 64)));
}

/* The position of the highest set bit, counting from 1; 0 for 0. */
static inline unsigned ir_bit_length(IrBits bits) {
    if (bits >> 64)
        return 128 - (unsigned)__builtin_clzll((uint64_t)(bits >> 64));
    return bits ? 64 - (unsigned)__builtin_clzll((uint64_t)bits) : 0;
}
