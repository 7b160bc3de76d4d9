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

void ir_print_string(Text *text, const char *sigil, const char *string, const char *suffix) {
    text_printf(text, "%s\"", sigil);
    for (; *string; string++) {
        if (isprint((unsigned char)*string) && *string != '"' && *string != '\\')
            text_add_char(text, *string);
        else
            text_printf(text, "\\%02X", (unsigned char)*string);
    }
    text_printf(text, "%s\"", suffix);
}

void ir_print_name(Text *text, const char *sigil, const char *name, const char *suffix) {
    bool plain = !isdigit((unsigned char)*name);
    for (const char *at = name; *at; at++)
        plain &= is_plain(*at);
    if (!plain) {
        ir_print_string(text, sigil, name, suffix);
        return;
    }
    text_add(text, sigil);
    text_add(text, name);
    text_add(text, suffix);
}

/* Before LLVM 23, a decimal is read only if it is exact, and a float's bits are written as those of the equal
 * double. */
static void print_float(Text *text, uint64_t bits, unsigned width, unsigned release) {
    if (width == 16 && release < IR_SINCE_FLOAT_BITS) {
        text_printf(text, "0xH%04" PRIX64, bits);
        return;
    }
    double value = ir_float_value(bits, width);
    char decimal[32];
    snprintf(decimal, sizeof decimal, "%e", value);
    if (isfinite(value) && strtod(decimal, NULL) == value)
        text_add(text, decimal);
    else if (release >= IR_SINCE_FLOAT_BITS)
        text_printf(text, "f0x%0*" PRIX64, (int)width / 4, bits);
    else
        text_printf(text, "0x%016" PRIX64,
                    isnan(value) ? ir_float_resize_nan(bits, width, 64) : ir_float_bits(value, 64));
}

static void print_scalar(Text *text, IrType type, IrLane lane, unsigned release) {
    if (lane.state != LANE_DEFINED)
        text_add(text, lane.state == LANE_UNDEF ? "undef" : "poison");
    else if (type.kind == IR_POINTER)
        text_add(text, "null");
    else if (type.kind == IR_FLOAT)
        print_float(text, (uint64_t)lane.bits, type.width, release);
    else if (type.width == 1)
        text_add(text, lane.bits ? "true" : "false");
    else
        ir_print_integer(text, lane.bits, type.width);
}

static const char *opening_of(IrType type) {
    if (type.kind == IR_STRUCT)
        return type.packed ? "<{ " : "{ ";
    return type.kind == IR_ARRAY ? "[" : "<";
}

static const char *closing_of(IrType type) {
    if (type.kind == IR_STRUCT)
        return type.packed ? " }>" : " }";
    return type.kind == IR_ARRAY ? "]" : ">";
}

/* Prints up to the value of the member, and returns its type. */
static IrType begin_member(Text *text, IrType type, unsigned index) {
    text_add(text, index ? ", " : opening_of(type));
    ir_print_type(text, ir_member(type, index));
    text_add_char(text, ' ');
    return ir_member(type, index);
}

static void print_members(Text *text, IrType type, const IrLane *lanes, unsigned release) {
    for (unsigned i = 0; i < type.count; i++) {
        IrType member = begin_member(text, type, i);
        ir_print_constant(text, member, lanes, release);
        lanes += ir_lane_count(member);
    }
    text_add(text, closing_of(type));
}

static bool is_text(IrType type, const IrLane *lanes) {
    bool is_so = type.kind == IR_ARRAY && ir_type_equal(type.members[0], ir_integer(8));
    for (unsigned i = 0; is_so && i < type.count; i++)
        is_so = lanes[i].state == LANE_DEFINED;
    return is_so;
}

static void print_text(Text *text, IrType type, const IrLane *lanes) {
    text_add(text, "c\"");
    for (unsigned i = 0; i < type.count; i++) {
        int byte = (int)lanes[i].bits;
        text_printf(text, isprint(byte) && byte != '"' && byte != '\\' ? "%c" : "\\%02X", byte);
    }
    text_add_char(text, '"');
}

void ir_print_constant(Text *text, IrType type, const IrLane *lanes, unsigned release) {
    unsigned count = ir_lane_count(type);
    bool uniform = count < 2 || ir_lanes_equal(lanes, lanes + 1, count - 1);
    bool scalar = !type.count && !ir_is_aggregate(type);
    if (scalar || (count && uniform && lanes[0].state != LANE_DEFINED)) {
        print_scalar(text, type, lanes[0], release);
    } else if (!count || (uniform && !lanes[0].bits)) {
        text_add(text, "zeroinitializer");
    } else if (is_text(type, lanes)) {
        print_text(text, type, lanes);
    } else if (uniform && ir_is_vector(type) && (release >= IR_SINCE_SPLAT_SYNTAX || type.scalable)) {
        text_add(text, "splat (");
        ir_print_type(text, ir_with_count(type, 0));
        text_add_char(text, ' ');
        print_scalar(text, type, lanes[0], release);
        text_add_char(text, ')');
    } else {
        print_members(text, type, lanes, release);
    }
}

/* The part of an initializer that begins at lane `first`. `*next` is the first relocation that is not printed
 * yet. */
static void print_part(IrPrinter *printer, const IrCase *subject, const IrGlobal *global, IrType type,
                       unsigned first, size_t *next) {
    Text *text = printer->text;
    if (*next == global->relocations.count ||
        global->relocations.items[*next].lane >= first + ir_lane_count(type)) {
        ir_print_constant(text, type, global->initializer + first, printer->release);
    } else if (type.count) {
        for (unsigned i = 0; i < type.count; first += ir_lane_count(ir_member(type, i++)))
            print_part(printer, subject, global, begin_member(text, type, i), first, next);
        text_add(text, closing_of(type));
    } else {
        int64_t offset = (int64_t)ir_signed(global->initializer[first].bits, type.width);
        text_add(text, offset ? "getelementptr (i8, ptr " : "");
        ir_print_address(printer, subject, global->relocations.items[(*next)++].global);
        if (offset)
            text_printf(text, ", i64 %" PRId64 ")", offset);
    }
}

void ir_print_initializer(IrPrinter *printer, const IrCase *subject, const IrGlobal *global) {
    print_part(printer, subject, global, global->type, 0, &(size_t){0});
}
