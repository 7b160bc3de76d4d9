/* Each reader is shown with a line that it reads. Only integers of up to 64 bits are looked at. */
#include "compiler/claims.h"

#include "ir/print.h"

#include <stdlib.h>

static bool begins_with_name(const char *text, const char *name) {
    return name && strspn(text, IR_NAME_CHARACTERS) == strlen(name) && string_starts_with(text, name);
}

/* The value that the first % stands before; or IR_NONE. */
static IrRef value_named(const IrFunction *function, const char *text) {
    text = string_after(text, "%");
    for (IrRef ref = 0; ref < function->values.count; ref++)
        if (begins_with_name(text, ir_value(function, ref)->name))
            return ref;
    return IR_NONE;
}

static uint32_t block_named(const IrFunction *function, const char *text) {
    for (uint32_t block = 0; block < function->blocks.count; block++)
        if (begins_with_name(text, function->blocks.items[block].name))
            return block;
    return IR_NONE;
}

/* 0 unless it is such an integer, or a vector of them. */
static unsigned width_of(const IrFunction *function, IrRef ref) {
    IrType type = ref == IR_NONE ? (IrType){0} : ir_value(function, ref)->type;
    return type.kind == IR_INTEGER && type.width <= 64 ? type.width : 0;
}

static void add_bound(const IrFunction *function, Claim claim, IrPredicate predicate, IrBits bits,
                      Claims *claims) {
    claim.predicate = predicate;
    claim.bits = bits;
    VEC_PUSH(function->owner->arena, claims, claim);
}

/* "3,-8" or "3, -8": from the first number up to the second, which is left out. A range may wrap round, and
 * then gives bounds only in the other order of numbers. */
static void add_range(const IrFunction *function, IrRef value, uint32_t block, const char *text,
                      Claims *claims) {
    unsigned width = width_of(function, value);
    char *end = NULL;
    IrBits least = (IrBits)strtoll(text, &end, 10) & ir_all_ones(width);
    if (!width || end == text || *end != ',')
        return;
    IrBits most = ((IrBits)strtoll(end + 1, NULL, 10) - 1) & ir_all_ones(width);
    Claim claim = {CLAIM_BOUND, value, .block = block};
    bool is_signed = least > most;
    IrBits lowest = is_signed ? ir_sign_bit(width) : 0;
    if ((least ^ lowest) > (most ^ lowest))
        return;
    if (least != lowest)
        add_bound(function, claim, is_signed ? IR_SGE : IR_UGE, least, claims);
    if ((most ^ lowest) != ir_all_ones(width))
        add_bound(function, claim, is_signed ? IR_SLE : IR_ULE, most, claims);
}

/*   %i = phi i32 [ 0, %entry ], [ %next, %loop ]
 *   -->  {0,+,1}<nuw><%loop> U: [0,7) S: [0,7) */
static void read_evolution(const IrFunction *function, const char *before, const char *line, Claims *claims) {
    if (!string_starts_with(line, "  -->  "))
        return;
    const char *as_unsigned = string_after(line, " U: ");
    const char *as_signed = string_after(line, " S: ");
    if (*as_unsigned == '[')
        add_range(function, value_named(function, before), IR_NONE, as_unsigned + 1, claims);
    if (*as_signed == '[' && strncmp(as_signed, as_unsigned, strcspn(as_signed, ")") + 1) != 0)
        add_range(function, value_named(function, before), IR_NONE, as_signed + 1, claims);
}

/* ; LatticeVal for: '  %sum = add i8 %x, 1' in BB: '%then' is: constantrange<1, 5> */
static void read_value_range(const IrFunction *function, const char *before, const char *line,
                             Claims *claims) {
    (void)before;
    uint32_t block = block_named(function, string_after(line, "' in BB: '%"));
    if (block != IR_NONE)
        add_range(function, value_named(function, line), block, string_after(line, "' is: constantrange<"),
                  claims);
}

/* A line does not say which of two uses it is about. */
static bool is_used_once(const IrValue *user, IrRef value) {
    unsigned count = 0;
    for (unsigned i = 0; i < user->operand_count; i++)
        count += user->operands[i] == value;
    return count == 1;
}

/* DemandedBits: 0x7 for %x in   %low = and i32 %x, 7 */
static void read_demanded_bits(const IrFunction *function, const char *before, const char *line,
                               Claims *claims) {
    (void)before;
    char *end = NULL;
    IrBits demanded = strtoull(string_after(line, "DemandedBits: "), &end, 16);
    IrRef value = string_starts_with(end, " for %") ? value_named(function, end) : IR_NONE;
    Claim claim = {CLAIM_UNUSED_BITS, value, value_named(function, string_after(end, " in ")),
                   .bits = ~demanded & ir_all_ones(width_of(function, value))};
    if (claim.bits && demanded && claim.other != IR_NONE &&
        is_used_once(ir_value(function, claim.other), value))
        VEC_PUSH(function->owner->arena, claims, claim);
}

/* The first load or store that "i32* %p" describes; or IR_NONE. */
static IrRef access_described(const IrFunction *function, const char *text) {
    IrRef pointer = value_named(function, text);
    for (IrRef ref = 0; pointer != IR_NONE && ref < function->values.count; ref++) {
        const IrValue *access = ir_value(function, ref);
        if ((access->op != OP_LOAD && access->op != OP_STORE) ||
            access->operands[access->op == OP_STORE] != pointer)
            continue;
        Text expected = {.arena = function->owner->arena};
        ir_print_type(&expected,
                      access->op == OP_LOAD ? access->type : ir_operand(function, access, 0)->type);
        text_add(&expected, "* %");
        if (string_starts_with(text, text_string(&expected)))
            return ref;
    }
    return IR_NONE;
}

/*   NoAlias:<tab>i32* %p, i16* %q */
static void read_aliasing(const IrFunction *function, const char *before, const char *line, Claims *claims) {
    (void)before;
    const char *first = string_after(line, "NoAlias:\t");
    Claim claim = {CLAIM_NO_ALIAS, access_described(function, first),
                   .other = access_described(function, string_after(first, ", "))};
    if (claim.value != IR_NONE && claim.other != IR_NONE)
        VEC_PUSH(function->owner->arena, claims, claim);
}

/* Value ranges are printed only once some pass has asked for one, and jump-threading keeps them afterwards.
 */
static const PrintedAnalysis analyses[] = {
    {"indvars", "function(loop-simplify,lcssa,instnamer,print<scalar-evolution>)", NULL,
     "Classifying expressions for: @", read_evolution},
    {"correlated-propagation", "function(jump-threading,instnamer,print<lazy-value-info>)", NULL,
     "LVI for function '", read_value_range},
    {"bdce", "function(instnamer,print<demanded-bits>)", NULL, "'Demanded Bits Analysis' for function '",
     read_demanded_bits},
    {"gvn", "function(instnamer,aa-eval)", "-print-no-aliases", "Function: ", read_aliasing},
};

const PrintedAnalysis *claims_analysis_for(const char *pass) {
    for (size_t i = 0; i < COUNT_OF(analyses); i++)
        if (strcmp(pass, analyses[i].pass) == 0)
            return &analyses[i];
    return NULL;
}

Claims claims_read(const PrintedAnalysis *analysis, const char *log, const char *name,
                   const IrFunction *function) {
    Arena *arena = function->owner->arena;
    const char *start = string_after(log, analysis->heading);
    while (*start && !begins_with_name(start, name))
        start = string_after(start, analysis->heading);
    const char *end = strstr(start, analysis->heading);
    StringList lines =
        string_split(arena, end ? arena_substring(arena, start, (size_t)(end - start)) : start, "\n");
    Claims claims = {0};
    for (size_t i = 1; i < lines.count; i++)
        analysis->read(function, lines.items[i - 1], lines.items[i], &claims);
    return claims;
}
