/* The IEEE 754 formats half, float and double, which we tell apart by their widths: 16, 32 and 64. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The bits of the masks of llvm.is.fpclass and nofpclass. */
enum {
    IR_CLASS_SIGNALING_NAN = 1 << 0,
    IR_CLASS_QUIET_NAN = 1 << 1,
    IR_CLASS_NEGATIVE_INFINITY = 1 << 2,
    IR_CLASS_NEGATIVE_NORMAL = 1 << 3,
    IR_CLASS_NEGATIVE_SUBNORMAL = 1 << 4,
    IR_CLASS_NEGATIVE_ZERO = 1 << 5,
    IR_CLASS_POSITIVE_ZERO = 1 << 6,
    IR_CLASS_POSITIVE_SUBNORMAL = 1 << 7,
    IR_CLASS_POSITIVE_NORMAL = 1 << 8,
    IR_CLASS_POSITIVE_INFINITY = 1 << 9,

    IR_CLASS_NAN = IR_CLASS_SIGNALING_NAN | IR_CLASS_QUIET_NAN,
    IR_CLASS_INFINITY = IR_CLASS_NEGATIVE_INFINITY | IR_CLASS_POSITIVE_INFINITY,
    IR_CLASS_ZERO = IR_CLASS_NEGATIVE_ZERO | IR_CLASS_POSITIVE_ZERO,
    IR_CLASS_ALL = (1 << 10) - 1,
};

static inline unsigned ir_fraction_width(unsigned width) {
    if (width == 16)
        return 10;
    return width == 32 ? 23 : 52;
}

static inline uint64_t ir_float_sign(unsigned width) {
    return (uint64_t)1 << ((width - 1) & 63);
}

static inline uint64_t ir_float_infinity(unsigned width) {
    return ir_float_sign(width) - ((uint64_t)1 << ir_fraction_width(width));
}

static inline uint64_t ir_float_quiet_bit(unsigned width) {
    return (uint64_t)1 << (ir_fraction_width(width) - 1);
}

static inline bool ir_float_is_nan(uint64_t bits, unsigned width) {
    return (bits & ~ir_float_sign(width)) > ir_float_infinity(width);
}

/* The exact value. All NaNs come out alike. */
double ir_float_value(uint64_t bits, unsigned width);
/* The nearest value of that width, ties to even. A NaN becomes the positive quiet one without a payload. */
uint64_t ir_float_bits(double value, unsigned width);
/* A NaN at another width: the sign stays, and the payload keeps its high bits. May give an infinity. */
uint64_t ir_float_resize_nan(uint64_t bits, unsigned from, unsigned to);
