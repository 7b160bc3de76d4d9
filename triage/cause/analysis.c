/* An analysis is asked through a question: a case that computes a value of the source, and then tests it in a
 * way that instsimplify can only fold by asking that analysis. If the value alone is left as it is, and the
 * question is folded to an answer that it does not always have, the analysis has made a false claim. */
#include "triage/cause/analysis.h"

#include "base/hash.h"
#include "ir/edit.h"
#include "ir/float.h"
#include "triage/cones.h"
#include "triage/operations.h"

enum { MOST_INSTRUCTIONS = 16, BITS_AT_EACH_END = 8 };

/* The cone then returns that instruction. */
static void put_before_return(IrFunction *cone, IrRef added) {
    ir_insert(cone, 0, cone->blocks.items[0].instructions.count - 1, added);
    ir_terminator(cone, 0)->operands[0] = added;
    cone->result = ir_value(cone, added)->type;
}

static IrRef extend(IrFunction *cone, IrOp op, IrType type, IrRef first, IrRef second, unsigned immediate) {
    IrRef added = ir_add_instruction(cone, op, type, (IrRef[]){first, second}, second == IR_NONE ? 1 : 2);
    ir_value(cone, added)->immediate = immediate;
    put_before_return(cone, added);
    return added;
}

static IrRef root_of(const IrFunction *cone) {
    return ir_terminator(cone, 0)->operands[0];
}

/* Each of these turns a cone into its question of that number, or returns false if there are no more. */

static bool question_known_bits(IrFunction *cone, unsigned number) {
    IrRef value = root_of(cone);
    IrType type = ir_integer_like(cone->result, cone->result.width);
    if (cone->result.kind == IR_FLOAT && !number)
        value = extend(cone, OP_BITCAST, type, value, IR_NONE, 0);
    else if (cone->result.kind != IR_INTEGER || number >= type.width || number >= 2 * BITS_AT_EACH_END)
        return false;
    unsigned shift = number % 2 ? type.width - 1 - (number / 2) : number / 2;
    if (shift)
        value = extend(cone, OP_SHL, type, value, ir_add_number(cone, type, shift), 0);
    extend(cone, OP_ICMP, ir_integer_like(type, 1), value, ir_add_number(cone, type, 0), IR_SLT);
    return true;
}

static bool question_non_zero(IrFunction *cone, unsigned number) {
    if (cone->result.kind != IR_INTEGER || number)
        return false;
    extend(cone, OP_ICMP, ir_integer_like(cone->result, 1), root_of(cone),
           ir_add_number(cone, cone->result, 0), IR_EQ);
    return true;
}

static bool question_classes(IrFunction *cone, unsigned number) {
    static const struct {
        unsigned predicate;
        double with;
    } tests[] = {{IR_IF_UNORDERED, 0},
                 {IR_IF_EQUAL, 0},
                 {IR_IF_LESS, 0},
                 {IR_IF_GREATER, 0},
                 {IR_IF_EQUAL, __builtin_inf()},
                 {IR_IF_EQUAL, -__builtin_inf()}};
    if (cone->result.kind != IR_FLOAT || number >= COUNT_OF(tests))
        return false;
    extend(cone, OP_FCMP, ir_integer_like(cone->result, 1), root_of(cone),
           ir_add_number(cone, cone->result, ir_float_bits(tests[number].with, cone->result.width)),
           tests[number].predicate);
    return true;
}

static bool question_poison(IrFunction *cone, unsigned number) {
    for (IrRef ref = 0; ref < cone->argument_count; ref++)
        ir_edit_attributes(cone, ref)->marks |= IR_NOUNDEF;
    extend(cone, OP_FREEZE, cone->result, root_of(cone), IR_NONE, 0);
    return !number;
}

static const struct {
    const char *function, *claim;
    bool (*make_question)(IrFunction *cone, unsigned number);
} analyses[] = {
    {"computeKnownFPClass", "the floating-point class", question_classes},
    {"computeKnownBits", "the known bits", question_known_bits},
    {"isKnownNonZero", "the range", question_non_zero},
    {"canCreateUndefOrPoison", "the definedness", question_poison},
};

/* Where undef lets a test go either way, either answer refines it, but neither is a fact. So the target
 * becomes the test again, and is poison whenever that does not give the answer. */
static IrCase *as_a_claim(const IrCase *question, IrCase *folded, Arena *arena) {
    const IrFunction *answer = ir_entry(folded);
    const IrValue *constant = ir_value(answer, root_of(answer));
    if (constant->op != OP_CONSTANT || constant->type.width != 1 || !ir_is_uniform(constant) ||
        constant->lanes->state != LANE_DEFINED)
        return folded;
    IrFunction *claim = ir_entry(ir_copy(question, arena));
    IrRef arms[] = {ir_add_constant(claim, constant->type, constant->lanes),
                    ir_add_uniform(claim, constant->type, (IrLane){.state = LANE_POISON})};
    IrRef operands[] = {root_of(claim), arms[!constant->lanes->bits], arms[constant->lanes->bits]};
    put_before_return(claim, ir_add_instruction(claim, OP_SELECT, constant->type, operands, 3));
    ir_tidy(claim->owner, IR_KEEP_UNUSED);
    return claim->owner;
}

/* Of the kind FAILURE_NONE if none fails. */
static Finding first_to_fail(const Triage *triage, const Finding *finding, Subjects questions,
                             bool are_claims, Arena *arena) {
    JudgeOptions options = {EFFORT_REFUTE, .solver_seconds = 0.05,
                            .no_undef_inputs = finding->needs_undef == ANSWER_NO, .timeout = TIMEOUT_SHORT};
    OptResult *results =
        questions.count ? triage->run(triage, &simplify_pipeline, questions, options.timeout, arena) : NULL;
    for (size_t i = 0; i < questions.count; i++) {
        if (are_claims && results[i].target)
            results[i].target = as_a_claim(questions.items[i].ir, results[i].target, arena);
        Finding found =
            triage_judge(triage, questions.items[i], &simplify_pipeline, results[i], options, arena);
        if (found.kind == FAILURE_MISCOMPILE || (found.kind && !are_claims))
            return found;
    }
    return (Finding){0};
}

static Analysis ask_about(const Triage *triage, const Finding *finding, IrCase *cone, Arena *arena) {
    IrOp op = ir_value(ir_entry(cone), root_of(ir_entry(cone)))->op;
    for (size_t i = 0; i < COUNT_OF(analyses); i++) {
        Subjects questions = {0};
        for (IrCase *question = NULL; analyses[i].make_question(ir_entry(question = ir_copy(cone, arena)),
                                                                (unsigned)questions.count);) {
            ir_tidy(question, IR_KEEP_UNUSED);
            VEC_PUSH(arena, &questions, (Subject){.ir = question});
        }
        if (first_to_fail(triage, finding, questions, analyses[i].make_question != question_poison, arena)
                .kind)
            return (Analysis){analyses[i].function, "ValueTracking.cpp",
                              string_format(arena, "%s of the %s", analyses[i].claim, ir_op_short_name(op)),
                              .is_wrong_alone = true};
    }
    return (Analysis){0};
}

Analysis analysis_find_wrong_claim(const Triage *triage, const Finding *finding, Arena *arena) {
    const IrFunction *source = ir_entry(finding->subject.ir);
    Analysis found = {0};
    for (IrRef ref = 0, asked = 0; ref < source->values.count && asked < MOST_INSTRUCTIONS && !found.function;
         ref++) {
        if (!ir_is_pure(ir_value(source, ref)) || ir_is_aggregate(ir_value(source, ref)->type))
            continue;
        asked++;
        Subject cone = {.ir = triage_cone_at(finding->subject.ir, ref, arena)};
        const IrCase *alone = triage_run(triage, cone, &simplify_pipeline, TIMEOUT_SHORT, arena).target;
        if (alone && ir_instruction_count(alone) == ir_instruction_count(cone.ir))
            found = ask_about(triage, finding, cone.ir, arena);
    }
    return found;
}

/* The instruction alone. Operands that are not constants get arbitrary bits; with a seed other than 0, so
 * does the first. */
static IrCase *on_constants(const IrCase *subject, IrRef ref, uint64_t seed, Arena *arena) {
    IrFunction *cone = ir_entry(triage_cone_at(subject, ref, arena));
    for (unsigned i = 0; i < ir_value(cone, root_of(cone))->operand_count; i++) {
        IrValue operand = *ir_operand(cone, ir_value(cone, root_of(cone)), i);
        if (operand.op == OP_CONSTANT && (i || !seed))
            continue;
        IrRef constant = ir_add_number(cone, operand.type, 0);
        for (unsigned lane = 0;
             !ir_type_contains(operand.type, IR_POINTER) && lane < ir_lane_count(operand.type); lane++)
            ir_value(cone, constant)->lanes[lane].bits = hash_combine(hash_combine(seed, i), lane) &
                                                         ir_all_ones(ir_lane_type(operand.type, lane).width);
        ir_value(cone, root_of(cone))->operands[i] = constant;
    }
    ir_tidy_fully(cone->owner);
    return cone->owner;
}

/* The mask of a shuffle is never folded, and a constant of zeros or poison comes out the same however it is
 * cut. */
static bool has_constant_to_fold(const IrFunction *source) {
    for (const IrValue *user = source->values.items; user < source->values.items + source->values.count;
         user++) {
        for (unsigned i = 0; i < user->operand_count - (user->op == OP_SHUFFLE); i++) {
            const IrValue *operand = ir_operand(source, user, i);
            if (operand->op == OP_CONSTANT && (!ir_is_uniform(operand) || operand->lanes->bits))
                return true;
        }
    }
    return false;
}

Finding analysis_find_wrong_constant(const Triage *triage, const Finding *finding, Arena *arena) {
    enum { SEEDS = 2 };
    const IrFunction *source = ir_entry(finding->subject.ir);
    if (!has_constant_to_fold(source))
        return (Finding){0};
    Subjects questions = {0};
    for (IrRef ref = 0; ref < source->values.count && questions.count < (size_t)SEEDS * MOST_INSTRUCTIONS;
         ref++)
        for (uint64_t seed = 0; seed < SEEDS && ir_is_pure(ir_value(source, ref)); seed++)
            VEC_PUSH(arena, &questions, (Subject){.ir = on_constants(finding->subject.ir, ref, seed, arena)});
    return first_to_fail(triage, finding, questions, false, arena);
}
