/* The list of constructs. Each is described where it is defined. */
#include "gen/generator.h"
#include "ir/release.h"

#define EXACTLY(count) ((uint64_t)1 << (count))
#define AT_LEAST(count) (UINT64_MAX << (count))

enum { POINTERS = IR_SINCE_OPAQUE_POINTERS };

/* (let x rest): x is made first, for the sake of its name or its effects. */
static IrRef make_let(Generator *generator, const Pattern *pattern, IrType type) {
    for (size_t i = 0; i + 1 < pattern->operands.count; i++)
        gen_operand(generator, pattern, i,
                    type.width > 1 ? type : ir_with_count(generator->integer, type.count));
    return gen_last_operand(generator, pattern, type);
}

/* (not x) */
static IrRef make_not(Generator *generator, const Pattern *pattern, IrType type) {
    if (type.kind != IR_INTEGER)
        return gen_operand(generator, pattern, 0, type);
    IrRef operand = gen_operand(generator, pattern, 0, type);
    return GEN_EMIT(generator, OP_XOR, type, operand,
                    gen_constant(generator, &(Pattern){PATTERN_NUMBER, .integer = ~(IrBits)0}, type));
}

/* (any x y ...): one of them. */
static IrRef make_any(Generator *generator, const Pattern *pattern, IrType type) {
    size_t chosen = gen_below(generator, pattern->operands.count);
    generator->root = generator->root ? &pattern->operands.items[chosen] : NULL;
    return gen_operand(generator, pattern, chosen, type);
}

static bool is_byte_or_nothing(const char *word) {
    return !*word || strcmp(word, "byte") == 0;
}

static bool is_kind_of_table(const char *word) {
    return !*word || strcmp(word, "zeros") == 0;
}

static bool is_way_to_index(const char *word) {
    return !*word || string_in_list(word, "byte field rows");
}

/* clang-format off */
static const ConstructRow constructs[] = {
    {"let",      make_let,     AT_LEAST(2), 0, NULL},
    {"not",      make_not,     EXACTLY(1), 0, NULL},
    {"any",      make_any,     AT_LEAST(1), 0, NULL},
    {"as",       gen_as,       EXACTLY(1), 0, gen_names_type},
    {"with",     gen_with,     EXACTLY(1), 0, gen_names_type},
    {"if",       gen_if,       EXACTLY(3), 0, NULL},
    {"both",     gen_both,     EXACTLY(4), 0, NULL},
    {"switch",   gen_switch,   AT_LEAST(2) & ~AT_LEAST(GEN_MAX_ARMS + 2), 0, NULL},
    {"guard",    gen_guard,    EXACTLY(2), 0, NULL},
    {"given",    gen_given,    EXACTLY(2), 0, NULL},
    {"leave",    gen_leave,    EXACTLY(3), 0, NULL},
    {"maze",     gen_maze,     EXACTLY(2), 0, NULL},
    {"loop",     gen_loop,     EXACTLY(2), 0, NULL},
    {"until",    gen_until,    EXACTLY(4), 0, NULL},
    {"exit",     gen_exit,     EXACTLY(2), 0, NULL},
    {"carry",    gen_carry,    EXACTLY(1), 0, NULL},
    {"element",  gen_element,  EXACTLY(0), POINTERS, NULL},
    {"update",   gen_update,   EXACTLY(2), POINTERS, NULL},
    {"read",     gen_read,     EXACTLY(0), POINTERS, NULL},
    {"write",    gen_write,    EXACTLY(2), POINTERS, NULL},
    {"at",       gen_at,       EXACTLY(1), POINTERS, NULL},
    {"put",      gen_put,      EXACTLY(3), POINTERS, is_byte_or_nothing},
    {"fill",     gen_fill,     EXACTLY(1) | EXACTLY(4), POINTERS, NULL},
    {"atomicrmw", gen_atomicrmw, EXACTLY(2), POINTERS, NULL},
    {"cmpxchg",  gen_cmpxchg,  EXACTLY(3), POINTERS, NULL},
    {"fence",    gen_fence,    EXACTLY(1), POINTERS, NULL},
    {"copy",     gen_copy,     EXACTLY(1) | EXACTLY(4), POINTERS, NULL},
    {"alias",    gen_alias,    EXACTLY(0) | EXACTLY(2), POINTERS, NULL},
    {"step",     gen_step,     EXACTLY(1), POINTERS, NULL},
    {"index",    gen_index,    EXACTLY(2), POINTERS, is_way_to_index},
    {"distance", gen_distance, EXACTLY(0), POINTERS, NULL},
    {"address",  gen_address,  EXACTLY(1), POINTERS, NULL},
    {"pointer",  gen_pointer,  EXACTLY(1), POINTERS, NULL},
    {"local",    gen_local,    EXACTLY(1), POINTERS, NULL},
    {"variable", gen_variable, EXACTLY(1), POINTERS, NULL},
    {"table",    gen_table,    EXACTLY(1), POINTERS, is_kind_of_table},
    {"text",     gen_text,     EXACTLY(0), POINTERS, NULL},
    {"pack",     gen_pack,     EXACTLY(2), 0, NULL},
    {"escape",   gen_escape,   EXACTLY(1), POINTERS, NULL},
    {"use",      gen_use,      EXACTLY(2), 0, NULL},
    {"try",      gen_try,      EXACTLY(2), POINTERS, NULL},
    {"helper",   gen_helper,   EXACTLY(2), 0, NULL},
    {"call",     gen_call,     AT_LEAST(1), POINTERS, gen_names_builtins},
    {"each",     gen_each,     AT_LEAST(1), 0, NULL},
    {"across",   gen_across,   EXACTLY(2), 0, NULL},
};
/* clang-format on */

const ConstructRow *gen_construct_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(constructs); i++)
        if (strcmp(name, constructs[i].name) == 0)
            return &constructs[i];
    return NULL;
}
