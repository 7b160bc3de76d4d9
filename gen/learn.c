/* Lifting an expression into a pattern. Its types are forgotten, but for which casts widen; and each constant
 * is spelled by its relation to the width, or to an earlier one, so that the relation holds for other types
 * and values too. */
#include "base/hash.h"
#include "gen/generator.h"
#include "ir/float.h"

#include <inttypes.h>

enum { DEPTH = 5, LEAST_OPERATIONS = 2, MOST_OPERATIONS = 14, LETTERS = 26, NAMED_CONSTANTS = 3 };

typedef struct {
    const IrFunction *function;
    Text text;
    IrRef named[LETTERS]; /* the values that have the letters from a on */
    unsigned named_count, operations;
    IrBits constants[NAMED_CONSTANTS]; /* C, D and E, sign-extended */
    unsigned constant_count;
    IrBits amounts[2]; /* S and T */
    unsigned amount_count;
} Lifter;

typedef struct {
    IrBits bits;
    const char *before, *after; /* the name of the constant that it is related to */
} Relation;

static bool add_related(Lifter *lifter, const Relation *relations, size_t count, const char *name,
                        IrBits bits, unsigned width) {
    for (const Relation *relation = relations; relation < relations + count; relation++) {
        if ((relation->bits & ir_all_ones(width)) == bits) {
            text_printf(&lifter->text, "%s%s%s", relation->before, name, relation->after);
            return true;
        }
    }
    return false;
}

static bool add_known_integer(Lifter *lifter, IrBits bits, unsigned width) {
    IrBits sign = ir_sign_bit(width);
    const Relation fixed[] = {{0, "0", ""},          {1, "1", ""},          {~(IrBits)0, "-1", ""},
                              {sign, "MIN", ""},     {sign - 1, "MAX", ""}, {width, "W", ""},
                              {width - 1, "W-1", ""}};
    bool is_added = add_related(lifter, fixed, COUNT_OF(fixed), "", bits, width);
    for (unsigned i = 0; !is_added && i < lifter->amount_count; i++) {
        IrBits s = lifter->amounts[i];
        const Relation relations[] = {{s, "", ""},
                                      {width - s, "[sub W ", "]"},
                                      {(IrBits)1 << s, "[shl 1 ", "]"},
                                      {((IrBits)1 << s) - 1, "[add [shl 1 ", "] -1]"},
                                      {~(IrBits)0 << s, "[shl -1 ", "]"},
                                      {ir_all_ones(width) >> s, "[lshr -1 ", "]"}};
        is_added = add_related(lifter, relations, COUNT_OF(relations), i ? "T" : "S", bits, width);
    }
    for (unsigned i = 0; !is_added && i < lifter->constant_count; i++) {
        IrBits c = lifter->constants[i];
        const Relation relations[] = {{c, "", ""},
                                      {~c, "[xor ", " -1]"},
                                      {-c, "[sub 0 ", "]"},
                                      {c + 1, "[add ", " 1]"},
                                      {c - 1, "[add ", " -1]"},
                                      {c << 1, "[shl ", " 1]"},
                                      {c ^ sign, "[xor ", " MIN]"}};
        is_added = add_related(lifter, relations, COUNT_OF(relations), (const char[]){(char)('C' + i), 0},
                               bits, width);
    }
    return is_added;
}

/* A constant with no relation to what came before becomes a new name, of the kind that it is. */
static void add_integer(Lifter *lifter, IrBits bits, unsigned width, bool is_amount) {
    if (add_known_integer(lifter, bits, width))
        return;
    bool is_bit = ir_count_ones(bits) == 1;
    bool is_low = ir_count_ones(bits + 1) == 1;
    bool is_high = ir_count_ones(-bits & ir_all_ones(width)) == 1;
    if (((is_amount && bits < width) || is_bit || is_low || is_high) &&
        lifter->amount_count < COUNT_OF(lifter->amounts)) {
        IrBits power = is_high ? -bits & ir_all_ones(width) : bits + is_low;
        lifter->amounts[lifter->amount_count++] = is_amount && bits < width ? bits : ir_bit_length(power) - 1;
    } else if (lifter->constant_count < NAMED_CONSTANTS) {
        lifter->constants[lifter->constant_count++] = (IrBits)ir_signed(bits, width);
    }
    if (!add_known_integer(lifter, bits, width))
        text_add(&lifter->text, "K");
}

static void add_constant(Lifter *lifter, const IrValue *constant, bool is_amount) {
    const IrLane *lane = constant->lanes;
    while (lane->state && lane + 1 < constant->lanes + ir_lane_count(constant->type))
        lane++;
    if (lane->state)
        text_add(&lifter->text, "U");
    else if (constant->type.kind == IR_FLOAT)
        text_printf(&lifter->text, "(any K %a)", ir_float_value((uint64_t)lane->bits, constant->type.width));
    else
        add_integer(lifter, lane->bits, constant->type.width, is_amount);
}

static bool can_lift(const IrFunction *function, const IrValue *value) {
    bool is_plain =
        ir_is_pure(value) && ir_ops[value->op].shape < SHAPE_EXTRACT_VALUE && !ir_is_aggregate(value->type);
    for (unsigned i = 0; is_plain && i < value->operand_count; i++)
        is_plain = ir_operand(function, value, i)->type.kind != IR_POINTER;
    return is_plain;
}

static void add_head(Lifter *lifter, const IrValue *value) {
    text_printf(&lifter->text, "(%s", ir_ops[value->op].name);
    if (ir_ops[value->op].shape == SHAPE_COMPARE)
        text_printf(&lifter->text, ":%s", ir_predicate_name(value->op, value->immediate));
    else if (ir_ops[value->op].shape == SHAPE_CAST && ir_operand(lifter->function, value, 0)->type.width == 1)
        text_add(&lifter->text, ":1");
    for (unsigned flag = 0; flag < IR_KEYWORD_FLAGS; flag++)
        if (value->flags >> flag & 1)
            text_printf(&lifter->text, "+%s", ir_flag_names[flag]);
}

static void add_value(Lifter *lifter, IrRef ref, unsigned depth, bool is_amount) {
    const IrValue *value = ir_value(lifter->function, ref);
    if (value->op == OP_CONSTANT) {
        add_constant(lifter, value, is_amount);
        return;
    }
    unsigned letter = 0;
    while (letter < lifter->named_count && lifter->named[letter] != ref)
        letter++;
    bool is_new = letter == lifter->named_count;
    text_add_char(&lifter->text, letter < LETTERS ? (char)('a' + letter) : '_');
    if (letter == LETTERS)
        return;
    lifter->named[letter] = ref;
    lifter->named_count += is_new;
    if (!is_new || !depth || lifter->operations == MOST_OPERATIONS || !can_lift(lifter->function, value))
        return;
    lifter->operations++;
    text_add_char(&lifter->text, '=');
    add_head(lifter, value);
    for (unsigned i = 0; i < gen_operand_count(value->op); i++) {
        text_add_char(&lifter->text, ' ');
        add_value(lifter, value->operands[i], depth - 1, i && ir_op_has(value->op, TRAIT_SHIFTS));
    }
    text_add_char(&lifter->text, ')');
}

static bool learn_value(Grammar *grammar, const IrFunction *function, IrRef root) {
    /* The letter a is left for the value that a production is put on top of. */
    Lifter lifter = {function, {.arena = function->owner->arena}, {IR_NONE}, .named_count = 1};
    for (IrRef ref = function->argument_count; ref--;)
        lifter.named[0] = ref;
    add_value(&lifter, root, DEPTH, false);
    uint64_t hash = hash_string(text_string(&lifter.text));
    uint64_t *seen = &grammar->learnt_hashes[hash % COUNT_OF(grammar->learnt_hashes)];
    if (lifter.operations < LEAST_OPERATIONS || *seen == hash)
        return false;
    *seen = hash;
    Learnt *learnt = &grammar->learnt[gen_makes(ir_value(function, root)->type)];
    size_t place = learnt->count % GEN_LEARNT_RULES;
    Arena *arena = &learnt->arenas[place / (GEN_LEARNT_RULES / 2)];
    if (place % (GEN_LEARNT_RULES / 2) == 0)
        arena_reset(arena);
    bool is_parsed = pattern_parse(text_string(&lifter.text), arena, &learnt->patterns[place],
                                   &(Error){.arena = lifter.text.arena});
    learnt->count += is_parsed;
    return is_parsed;
}

bool gen_learn(Grammar *grammar, const IrCase *subject) {
    const IrFunction *function = ir_entry(subject);
    bool has_learnt = false;
    for (const IrValue *user = function->values.items; user < function->values.items + function->values.count;
         user++)
        for (unsigned i = 0; ir_is_instruction(user) && !can_lift(function, user) && i < user->operand_count;
             i++)
            if (can_lift(function, ir_operand(function, user, i)))
                has_learnt |= learn_value(grammar, function, user->operands[i]);
    return has_learnt;
}
