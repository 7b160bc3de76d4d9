/* Printing constants and names. */
#include "ir/float.h"
#include "ir/print.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static bool is_plain(char character) {
    return isalnum((unsigned char)character) || character == '.' || character == '_' || character == '-' ||
           character == '$';
}

void ir_print_name(Text *text, const char *sigil, const char *name, const char *suffix) {
    bool plain = !isdigit((unsigned char)*name);
    for (const char *at = name; *at; at++)
        plain &= is_plain(*at);
    text_add(text, sigil);
    if (plain) {
        text_add(text, name);
        text_add(text, suffix);
        return;
    }
    text_add_char(text, '"');
    for (; *name; name++) {
        if (isprint((unsigned char)*name) && *name != '"' && *name != '\\')
            text_add_char(text, *name);
        else
            text_printf(text, "\\%02X", (unsigned char)*name);
    }
    text_printf(text, "%s\"", suffix);
}

/* LLVM reads a decimal only if it is exact, and writes a float's bits as those of the equal double. */
static void print_float(Text *text, uint64_t bits, unsigned width) {
    if (width == 16) {
        text_printf(text, "0xH%04" PRIX64, bits);
        return;
    }
    double value = ir_float_value(bits, width);
    char decimal[32];
    snprintf(decimal, sizeof decimal, "%e", value);
    if (isfinite(value) && strtod(decimal, NULL) == value)
        text_add(text, decimal);
    else
        text_printf(text, "0x%016" PRIX64,
                    isnan(value) ? ir_float_resize_nan(bits, width, 64) : ir_float_bits(value, 64));
}

static void print_scalar(Text *text, IrType type, IrLane lane) {
    if (lane.state != LANE_DEFINED)
        text_add(text, lane.state == LANE_UNDEF ? "undef" : "poison");
    else if (type.kind == IR_POINTER)
        text_add(text, "null");
    else if (type.kind == IR_FLOAT)
        print_float(text, (uint64_t)lane.bits, type.width);
    else if (type.width == 1)
        text_add(text, lane.bits ? "true" : "false");
    else
        ir_print_integer(text, lane.bits, type.width);
}

static void print_members(Text *text, IrType type, const IrLane *lanes, unsigned release) {
    const char *open = type.kind == IR_ARRAY ? "[" : "<";
    const char *close = type.kind == IR_ARRAY ? "]" : ">";
    if (type.kind == IR_STRUCT) {
        open = type.packed ? "<{ " : "{ ";
        close = type.packed ? " }>" : " }";
    }
    for (unsigned i = 0; i < type.count; i++) {
        IrType member = ir_member(type, i);
        text_add(text, i ? ", " : open);
        ir_print_type(text, member);
        text_add_char(text, ' ');
        ir_print_constant(text, member, lanes, release);
        lanes += ir_lane_count(member);
    }
    text_add(text, close);
}

void ir_print_constant(Text *text, IrType type, const IrLane *lanes, unsigned release) {
    unsigned count = ir_lane_count(type);
    bool uniform = count < 2 || ir_lanes_equal(lanes, lanes + 1, count - 1);
    bool scalar = !type.count && !ir_is_aggregate(type);
    if (scalar || (count && uniform && lanes[0].state != LANE_DEFINED)) {
        print_scalar(text, type, lanes[0]);
    } else if (!count || (uniform && !lanes[0].bits)) {
        text_add(text, "zeroinitializer");
    } else if (uniform && ir_is_vector(type) && release >= IR_SINCE_SPLAT_SYNTAX) {
        text_add(text, "splat (");
        ir_print_type(text, ir_with_count(type, 0));
        text_add_char(text, ' ');
        print_scalar(text, type, lanes[0]);
        text_add_char(text, ')');
    } else {
        print_members(text, type, lanes, release);
    }
}
