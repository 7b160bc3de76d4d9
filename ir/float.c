/* Conversions between bit patterns and doubles. Half is done by hand, since C17 has no type for it. */
#include "ir/float.h"

#include <math.h>
#include <string.h>

enum { HALF_FRACTION = 10, HALF_MIN_EXPONENT = -14 };

static double half_value(uint64_t bits) {
    int exponent = (int)((bits >> HALF_FRACTION) & 31);
    double fraction = (double)(bits & 1023);
    double magnitude = fraction * 0x1p-24;
    if (exponent == 31)
        magnitude = fraction == 0 ? INFINITY : NAN;
    else if (exponent > 0)
        magnitude = (1024 + fraction) * 0x1p-25 * (double)(1U << exponent);
    return bits >> 15 ? -magnitude : magnitude;
}

static uint64_t half_bits(double value) {
    uint64_t sign = signbit(value) ? ir_float_sign(16) : 0;
    double magnitude = fabs(value);
    if (magnitude >= 65520) /* halfway from the largest half to 2^16 */
        return sign | ir_float_infinity(16);
    int exponent = magnitude < 0x1p-14 ? HALF_MIN_EXPONENT : ilogb(magnitude);
    /* The leading one, and any carry out of the rounding, add themselves to the exponent. */
    uint64_t significand = (uint64_t)rint(ldexp(magnitude, HALF_FRACTION - exponent));
    return sign | (((uint64_t)(exponent - HALF_MIN_EXPONENT) << HALF_FRACTION) + significand);
}

double ir_float_value(uint64_t bits, unsigned width) {
    if (width == 16)
        return half_value(bits);
    if (width == 32) {
        uint32_t narrow = (uint32_t)bits;
        float single = 0;
        memcpy(&single, &narrow, sizeof single);
        return single;
    }
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

uint64_t ir_float_bits(double value, unsigned width) {
    if (isnan(value))
        return ir_float_infinity(width) | ir_float_quiet_bit(width);
    if (width == 16)
        return half_bits(value);
    if (width == 32) {
        float single = (float)value;
        uint32_t narrow = 0;
        memcpy(&narrow, &single, sizeof narrow);
        return narrow;
    }
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

uint64_t ir_float_resize_nan(uint64_t bits, unsigned from, unsigned to) {
    uint64_t fraction = (bits << (64 - ir_fraction_width(from))) >> (64 - ir_fraction_width(to));
    return (bits & ir_float_sign(from) ? ir_float_sign(to) : 0) | ir_float_infinity(to) | fraction;
}
