/* Expanding the grammar. A value is a production, while the budget lasts; else one that is there already, or
 * a new argument. */
#include "gen/generator.h"
#include "ir/edit.h"

enum { MAX_ARGUMENTS = 3, DRAWS_FOR_A_GROUP = 50 };
enum { FAITHFUL = 45, FROM_LEARNT = 25 };   /* percent of the productions */
enum { SHARED = 25, SHARED_IF_LARGE = 45 }; /* and of the values that are not produced */
enum { WITH_ORDERED_ACCESSES = 6 };         /* and of the functions with memory */

IrRef gen_emit(Generator *generator, IrOp op, IrType type, const IrRef *operands, unsigned count) {
    IrRef ref = ir_add_instruction(generator->function, op, type, operands, count);
    ir_append(generator->function, generator->block, ref);
    if (type.kind != IR_VOID)
        VEC_PUSH(generator->function->owner->arena, &generator->available, ref);
    return ref;
}

IrRef gen_compare(Generator *generator, unsigned predicate, IrRef left, IrRef right) {
    IrType type = gen_type_of(generator, left);
    IrRef compare =
        GEN_EMIT(generator, type.kind == IR_FLOAT ? OP_FCMP : OP_ICMP, ir_integer_like(type, 1), left, right);
    ir_value(generator->function, compare)->immediate = predicate;
    return compare;
}

void gen_bind(Generator *generator, char letter, IrRef value) {
    VEC_PUSH(generator->function->owner->arena, &generator->scope->bindings, (Binding){letter, value});
}

static Scope new_scope(Generator *generator, IrType main) {
    Scope scope = {
        .main = main, .seed = rng_next(&generator->rng), .earlier_constants = generator->constants.count};
    scope.is_faithful = gen_chance(generator, FAITHFUL);
    return scope;
}

static IrRef produce(Generator *generator, const Pattern *pattern, IrType type) {
    Scope scope = new_scope(generator, type);
    Scope *outer = generator->scope;
    generator->scope = &scope;
    generator->budget -= generator->budget > 0;
    IrRef value = gen_pattern(generator, pattern, type);
    generator->scope = outer;
    return value;
}

/* By weight: the first whose running sum is above a random mark. */
static const Rule *draw_rule(Generator *generator, IrType type) {
    const RunningWeights *sums = gen_running_weights(generator->grammar, generator->profile, gen_makes(type));
    unsigned mark = gen_below(generator, sums->items[sums->count - 1]);
    size_t low = 0;
    for (size_t high = sums->count - 1; low < high;) {
        size_t middle = (low + high) / 2;
        if (sums->items[middle] > mark)
            high = middle;
        else
            low = middle + 1;
    }
    return &generator->grammar->productions.items[low];
}

/* A few shapes must not crowd out the grammar, so they get less than their full part. */
static const Pattern *draw_pattern(Generator *generator, IrType type) {
    enum { ENOUGH = 128 };
    const Learnt *learnt = &generator->grammar->learnt[gen_makes(type)];
    if (!learnt->count || !gen_chance(generator, FROM_LEARNT) ||
        gen_below(generator, ENOUGH) >= ENOUGH / 8 + learnt->count)
        return &draw_rule(generator, type)->pattern;
    size_t kept = learnt->count <= GEN_LEARNT_RULES ? learnt->count : GEN_LEARNT_RULES / 2;
    return &learnt->patterns[(learnt->count - 1 - gen_below(generator, kept)) % GEN_LEARNT_RULES];
}

/* One of the profile's theme, if a few draws find one. */
static const Pattern *draw_outermost(Generator *generator, IrType type) {
    Group theme = generator->profile->theme;
    if (theme == GROUP_PLAIN)
        return draw_pattern(generator, type);
    const Rule *rule = draw_rule(generator, type);
    for (unsigned draws = 1; rule->production.group != theme && draws < DRAWS_FOR_A_GROUP; draws++)
        rule = draw_rule(generator, type);
    return &rule->pattern;
}

IrRef gen_on_top(Generator *generator, const Pattern *pattern, IrRef value, IrType type) {
    Scope scope = new_scope(generator, gen_type_of(generator, value));
    Scope *outer = generator->scope;
    generator->scope = &scope;
    gen_bind(generator, 'a', value);
    value = gen_pattern(generator, pattern ? pattern : draw_pattern(generator, type), type);
    generator->scope = outer;
    return value;
}

IrRef gen_produce(Generator *generator, IrType type) {
    return produce(generator, draw_pattern(generator, type), type);
}

IrRef gen_themed(Generator *generator, IrType type) {
    return produce(generator, draw_outermost(generator, type), type);
}

static IrRef new_argument(Generator *generator, IrType type) {
    IrRef argument = ir_add_argument(generator->function, type);
    IrAttributes promise = {.marks = gen_chance(generator, generator->profile->noundef) ? IR_NOUNDEF : 0};
    gen_add_value_promise(generator, &promise, type, 5);
    *ir_edit_attributes(generator->function, argument) = promise;
    VEC_PUSH(generator->function->owner->arena, &generator->arguments, argument);
    return argument;
}

IrRef gen_choose_of_type(Generator *generator, const IrRefs *values, IrType type) {
    IrRef chosen = IR_NONE;
    unsigned seen = 0;
    for (size_t i = 0; i < values->count; i++)
        if (ir_type_equal(ir_value(generator->function, values->items[i])->type, type) &&
            !gen_below(generator, ++seen))
            chosen = values->items[i];
    return chosen;
}

IrRef gen_value(Generator *generator, IrType type) {
    generator->dividing = generator->shifting = false;
    if (type.kind == IR_POINTER &&
        (!generator->budget || !generator->profile->groups[GROUP_MEMORY] || gen_chance(generator, 60)))
        return gen_old_pointer(generator);
    unsigned nested = generator->scope->is_faithful && generator->profile->shapes == SHAPES_SMALL ? 25 : 60;
    if (type.kind == IR_POINTER ||
        (generator->budget && gen_chance(generator, type.width == 1 ? 85 : nested)))
        return gen_produce(generator, type);
    IrRef value = gen_chance(generator, generator->profile->statements ? SHARED_IF_LARGE : SHARED)
                      ? gen_choose_of_type(generator, &generator->available, type)
                      : IR_NONE;
    if (value == IR_NONE && (generator->arguments.count >= MAX_ARGUMENTS || gen_chance(generator, 35)))
        value = gen_choose_of_type(generator, &generator->arguments, type);
    return value == IR_NONE ? new_argument(generator, type) : value;
}

static IrRef variable(Generator *generator, char letter, IrType type) {
    const Scope *scope = generator->scope;
    IrRef value = IR_NONE;
    for (size_t i = scope->bindings.count; i--;)
        if (scope->bindings.items[i].letter == letter &&
            ir_type_equal(ir_value(generator->function, scope->bindings.items[i].value)->type, type))
            return scope->bindings.items[i].value;
    /* Different letters are meant to be different values. */
    for (unsigned attempt = 0, taken = true; taken && attempt < 3; attempt++) {
        value = attempt < 2 || type.kind == IR_POINTER ? gen_value(generator, type)
                                                       : new_argument(generator, type);
        taken = false;
        for (size_t i = 0; i < scope->bindings.count; i++)
            taken |= scope->bindings.items[i].value == value;
    }
    gen_bind(generator, letter, value);
    return value;
}

IrRef gen_pattern(Generator *generator, const Pattern *pattern, IrType type) {
    if (pattern_is_constant(pattern))
        return gen_constant(generator, pattern, type);
    if (pattern->kind == PATTERN_ANYTHING)
        return gen_chance(generator, type.width == 1 ? 20 : 50) ? gen_any_constant(generator, type)
                                                                : gen_value(generator, type);
    if (pattern->kind == PATTERN_VARIABLE)
        return variable(generator, pattern->letter, type);
    generator->dividing = generator->shifting = false;
    generator->root = generator->root == pattern ? pattern : NULL;
    if (pattern->construct && generator->release < pattern->construct->since)
        return gen_value(generator, type);
    IrRef value = (pattern->construct ? pattern->construct->make : gen_operation)(generator, pattern, type);
    if (pattern->letter)
        gen_bind(generator, pattern->letter, value);
    return value;
}

/* Many folds hold only if a value has one use, or must keep it right for its other users. */
static IrRef add_extra_use(Generator *generator, IrRef result) {
    IrType type = ir_value(generator->function, result)->type;
    IrRef operands[] = {result, gen_choose_of_type(generator, &generator->available, type)};
    if (operands[1] == IR_NONE || operands[1] == result || type.kind == IR_POINTER)
        return result;
    if (type.kind == IR_FLOAT)
        return gen_emit(generator, OP_FADD, type, operands, 2);
    return gen_emit(generator, gen_chance(generator, 50) ? OP_XOR : OP_MUL, type, operands, 2);
}

const GenProfile *gen_draw_profile(const GenProfile *profile, Rng *rng) {
    if (profile != gen_profiles)
        return profile;
    for (unsigned mark = rng_below(rng, 100); mark >= profile->share; profile++)
        mark -= profile->share;
    return profile;
}

/* Most fill a register of 64, 128, 256 or 512 bits. The evaluator's work grows with the lanes. */
static void choose_legal_vectors(Generator *generator) {
    static const unsigned sizes[] = {64, 128, 128, 128, 128, 256, 256, 512};
    enum { MOST = 32 };
    generator->integer = ir_integer(8U << gen_below(generator, 4));
    generator->floating =
        ir_scalar_type(IR_FLOAT, gen_chance(generator, 15) ? 16 : 32U << gen_below(generator, 2));
    unsigned lanes = sizes[gen_below(generator, COUNT_OF(sizes))] / generator->integer.width;
    lanes = gen_chance(generator, 10) ? lanes + gen_below(generator, 3) - 1 : lanes;
    generator->lanes = lanes < 2 ? 2 : lanes;
    generator->lanes = lanes > MOST ? MOST : generator->lanes;
}

IrType gen_choose_types(Generator *generator) {
    static const uint8_t widths[] = {8, 8, 8, 8, 8, 8, 8, 8, 32, 32, 32, 32, 16, 16, 64, 64, 4};
    static const uint8_t lanes[] = {2, 2, 2, 2, 2, 2, 4, 4, 3};
    static const uint8_t bundles[] = {2, 2, 2, 4, 4, 4, 4, 4, 8, 8, 3, 6};
    const GenProfile *profile = generator->profile;
    /* Memory holds whole bytes, which rules out the odd widths and the last of the usual ones. */
    bool has_memory =
        profile->theme == GROUP_MEMORY || profile->theme == GROUP_ARRAY || profile->theme == GROUP_MODULE;
    bool odd = !has_memory && gen_chance(generator, 7);
    generator->integer = ir_integer(odd ? 2 + gen_below(generator, 62)
                                        : widths[gen_below(generator, COUNT_OF(widths) - has_memory)]);
    generator->floating = ir_scalar_type(IR_FLOAT, 16U << gen_below(generator, 3));
    generator->lanes = lanes[gen_below(generator, COUNT_OF(lanes))];
    if (profile->shapes != SHAPES_SMALL || (profile->theme >= GROUP_ARRAY && gen_chance(generator, 70))) {
        unsigned few = generator->lanes;
        choose_legal_vectors(generator);
        generator->lanes = profile->shapes == SHAPES_SMALL ? few : generator->lanes;
    }
    if (profile->shapes == SHAPES_BUNDLES)
        generator->lanes = bundles[gen_below(generator, COUNT_OF(bundles))];
    generator->hole_lane = gen_below(generator, generator->lanes);
    IrType result = gen_chance(generator, profile->floats) ? generator->floating : generator->integer;
    if (gen_chance(generator, has_memory || profile->groups[GROUP_LOOP] || profile->shapes ? 5 : 22))
        result = ir_integer(1);
    if (profile->theme == GROUP_MEMORY && gen_chance(generator, 10))
        return ir_pointer(&ir_default_layout);
    return ir_with_count(result, gen_chance(generator, profile->vectors) &&
                                         gen_chance(generator, profile->shapes == SHAPES_BUNDLES ? 70 : 88)
                                     ? generator->lanes
                                     : 0);
}

void gen_fill_function(Generator *generator, const Pattern *body, IrType type) {
    IrFunction *function = generator->function;
    generator->block = ir_add_block(function);
    while (!generator->is_helper && generator->statements > generator->profile->statements / 4)
        gen_add_statements(generator, 1);
    generator->root = generator->is_helper || generator->profile->statements ? NULL : body;
    IrRef result = produce(generator, body, type);
    generator->root = NULL;
    type = function->result;
    /* A function that came out very small gets something on top. */
    for (unsigned attempt = 0; attempt < 3 && !generator->is_helper &&
                               (function->values.count < 5 + generator->arguments.count ||
                                !ir_is_instruction(ir_value(function, result)));
         attempt++)
        result = gen_on_top(generator, NULL, result, type);
    if (gen_chance(generator, 15))
        result = add_extra_use(generator, result);
    function->result_attributes.marks =
        gen_chance(generator, generator->profile->holes ? 1 : 4) ? IR_NOUNDEF : 0;
    gen_add_value_promise(generator, &function->result_attributes, type, 3);
    gen_emit(generator, OP_RET, (IrType){0}, &result, 1);
}

IrCase *gen_case(const Grammar *grammar, const GenProfile *profile, unsigned release, uint64_t seed,
                 uint64_t number, Arena *arena) {
    return gen_case_for(&ir_default_layout, grammar, profile, release, seed, number, arena);
}

IrCase *gen_case_for(const IrLayout *layout, const Grammar *grammar, const GenProfile *profile,
                     unsigned release, uint64_t seed, uint64_t number, Arena *arena) {
    IrCase *subject = ir_case_new(arena);
    subject->layout = *layout;
    Scope scope = {0};
    Generator generator = {
        .grammar = grammar, .release = release, .rng = rng_stream(seed, number), .scope = &scope};
    generator.profile = gen_draw_profile(profile, &generator.rng);
    IrType type = gen_choose_types(&generator);
    type = type.kind == IR_POINTER ? ir_pointer(&subject->layout) : type;
    generator.function = ir_add_function(subject, "f", type);
    generator.budget = 1 + gen_below(&generator, 4) + (generator.profile->shapes != SHAPES_SMALL);
    generator.orders_accesses =
        generator.profile->groups[GROUP_MEMORY] + generator.profile->groups[GROUP_ARRAY] &&
        gen_chance(&generator, WITH_ORDERED_ACCESSES);
    generator.statements =
        generator.profile->statements ? 2 + gen_below(&generator, generator.profile->statements - 1) : 0;
    gen_fill_function(&generator, draw_outermost(&generator, type), type);
    ir_tidy_fully(subject);
    if (generator.profile->statements) {
        gen_tangle(&generator);
        ir_tidy_fully(subject);
    }
    if (generator.profile->shapes == SHAPES_BUNDLES) {
        gen_scalarize(&generator);
        ir_tidy_fully(subject);
    }
    if (generator.profile->shapes == SHAPES_BUNDLES && generator.profile->statements) {
        gen_tangle(&generator); /* now lane by lane */
        ir_tidy_fully(subject);
    }
    return subject;
}
