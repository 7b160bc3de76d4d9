/* A width that C would promote to int is a _BitInt, so that clang gives back the operation as it was. */
#include "triage/c/types.h"

#include "base/hash.h"
#include "ir/float.h"

#include <inttypes.h>
#include <math.h>

static bool is_whole_bytes(IrType type) {
    return type.width >= 8 && ir_count_ones(type.width) == 1;
}

static bool all_members(IrType type, bool (*holds)(IrType type)) {
    for (unsigned i = 0; i < (type.kind == IR_STRUCT ? type.count : 1); i++)
        if (!holds(type.members[i]))
            return false;
    return type.count && !type.packed;
}

bool c_has_type(IrType type) {
    if (ir_is_aggregate(type))
        return all_members(type, c_has_type);
    if (type.kind == IR_POINTER)
        return !type.count && !type.space && type.width == 64;
    return type.width <= 64 && !type.scalable && (!type.count || type.width == 1 || is_whole_bytes(type));
}

/* A store of a vector of odd length writes its padding too. */
bool c_has_type_in_memory(IrType type) {
    return ir_is_aggregate(type) ? all_members(type, c_has_type_in_memory)
                                 : c_has_type(type) && is_whole_bytes(type) && ir_count_ones(type.count) <= 1;
}

static const char *scalar_type(IrType type, bool is_signed, bool may_be_promoted, Arena *arena) {
    if (type.kind == IR_VOID || type.kind == IR_POINTER)
        return type.kind == IR_VOID ? "void" : "void *";
    if (type.kind == IR_FLOAT)
        return (const char *[]){"_Float16", "float", "double"}[type.width / 32];
    if (type.width == 1)
        return "_Bool";
    if (type.width == 32)
        return is_signed ? "int" : "unsigned";
    if (may_be_promoted && (type.width == 8 || type.width == 16))
        return string_format(arena, "%ssigned %s", is_signed ? "" : "un", type.width == 8 ? "char" : "short");
    return string_format(arena, "%s%s", is_signed ? "" : "unsigned ",
                         type.width == 64 ? "long" : string_format(arena, "_BitInt(%u)", type.width));
}

static const char *define(CTypes *types, const char *name, const char *meaning, const char *attribute) {
    const char *line =
        string_format(types->definitions.arena, "typedef %s %s%s;\n", meaning, name, attribute);
    if (!strstr(text_string(&types->definitions), line))
        text_add(&types->definitions, line);
    return name;
}

static const char *aggregate_type(CTypes *types, IrType type) {
    Text body = text_of(types->definitions.arena, "struct {");
    for (unsigned i = 0; type.kind == IR_STRUCT && i < type.count; i++)
        text_printf(&body, " %s m%u;", c_type(types, type.members[i], false), i);
    if (type.kind == IR_ARRAY)
        text_printf(&body, " %s m[%u];", c_type(types, type.members[0], false), type.count);
    text_add(&body, " }");
    return define(types, string_format(body.arena, "s%04x", (uint16_t)hash_string(text_string(&body))),
                  text_string(&body), "");
}

static const char *short_name(IrType type, bool is_signed, Arena *arena) {
    return string_format(arena, "%c%u%s", type.kind == IR_FLOAT ? 'f' : "ui"[is_signed], type.width,
                         type.count ? string_format(arena, "x%u", type.count) : "");
}

const char *c_type(CTypes *types, IrType type, bool is_signed) {
    Arena *arena = types->definitions.arena;
    if (ir_is_aggregate(type))
        return aggregate_type(types, type);
    if (!type.count)
        return scalar_type(type, is_signed, false, arena);
    return define(types, short_name(type, is_signed, arena), scalar_type(type, is_signed, true, arena),
                  string_format(arena, " __attribute__((ext_vector_type(%u)))", type.count));
}

const char *c_type_in_memory(CTypes *types, IrType type) {
    Arena *arena = types->definitions.arena;
    const char *plain = type.count ? c_type(types, type, false) : scalar_type(type, false, true, arena);
    if (!types->mixes_types)
        return plain;
    const char *name = type.count ? plain : short_name(type, false, arena);
    return define(types, string_format(arena, "any_%s", type.kind == IR_POINTER ? "pointer" : name), plain,
                  " __attribute__((may_alias))");
}

static const char *float_literal(IrType type, uint64_t bits, Arena *arena) {
    double number = ir_float_value(bits, type.width);
    const char *sign = bits & ir_float_sign(type.width) ? "-" : "";
    if (isnan(number) || isinf(number))
        return string_format(arena, "(%s)%s__builtin_%s", scalar_type(type, false, false, arena), sign,
                             isnan(number) ? "nan(\"\")" : "inf()");
    const char *suffix = (const char *[]){"f16", "f", ""}[type.width / 32];
    return string_format(arena, number == trunc(number) && fabs(number) < 1e9 ? "(%.1f%s)" : "(%a%s)", number,
                         suffix);
}

const char *c_initializer(CTypes *types, IrType type, const IrLane *lanes) {
    Arena *arena = types->definitions.arena;
    if (type.kind == IR_FLOAT && !type.count)
        return float_literal(type, (uint64_t)lanes->bits, arena);
    if (!type.count)
        return string_format(arena, "%" PRIu64 "%s", (uint64_t)lanes->bits,
                             lanes->bits > INT32_MAX ? "u" : "");
    Text text = text_of(arena, type.kind == IR_ARRAY ? "{{" : "{");
    for (unsigned i = 0; i < type.count; i++) {
        text_printf(&text, "%s%s", i ? ", " : "", c_initializer(types, ir_member(type, i), lanes));
        lanes += ir_lane_count(ir_member(type, i));
    }
    text_add(&text, type.kind == IR_ARRAY ? "}}" : "}");
    return text_string(&text);
}

const char *c_literal(CTypes *types, IrType type, const IrLane *lanes, bool is_signed) {
    Arena *arena = types->definitions.arena;
    IrBits bits = lanes->bits;
    if (type.count || type.kind == IR_POINTER)
        return string_format(arena, "((%s)%s)", c_type(types, type, is_signed),
                             c_initializer(types, type, lanes));
    if (type.kind == IR_FLOAT)
        return float_literal(type, (uint64_t)bits, arena);
    bool is_plain = type.width == 1 || type.width == 32 || type.width == 64;
    const char *cast = is_plain ? "" : string_format(arena, "(%s)", c_type(types, type, is_signed));
    const char *suffix = type.width == 64 ? "l" : "";
    if (!is_signed)
        return string_format(arena, "%s%" PRIu64 "%s%s", cast, (uint64_t)bits, type.width == 1 ? "" : "u",
                             suffix);
    int64_t number = (int64_t)ir_signed(bits, type.width);
    return bits == ir_sign_bit(type.width)
               ? string_format(arena, "%s(%" PRId64 "%s - 1)", cast, number + 1, suffix)
               : string_format(arena, "%s%" PRId64 "%s", cast, number, suffix);
}

const char *c_member(IrType whole, const char *index, Arena *arena) {
    return string_format(arena, whole.kind == IR_STRUCT ? ".m%s" : ".m[%s]", index);
}
