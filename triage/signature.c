/* A rewrite is known by which families of operations go in, which come out, and which have flags, whatever
 * their widths, constants and order. What the fold only passes by is left out. */
#include "base/hash.h"
#include "compiler/pipeline/passes.h"
#include "ir/edit.h"
#include "triage/judge.h"

#include <ctype.h>

/* How many of each family. */
typedef struct {
    unsigned counts[IR_OP_COUNT];
    bool flagged[IR_OP_COUNT];
    bool computes[IR_OP_COUNT]; /* one of them has an operand that is not a constant */
    bool has_vectors;
} FamilyCounts;

static FamilyCounts count_families(const IrCase *subject) {
    FamilyCounts counted = {0};
    for (size_t f = 0; subject && f < subject->functions.count; f++) {
        const IrFunction *function = subject->functions.items[f];
        for (const IrValue *value = function->values.items;
             value < function->values.items + function->values.count; value++) {
            IrOp family = operation_family(value->op);
            counted.has_vectors |= ir_is_vector(value->type);
            if (!ir_is_instruction(value) || value->op == OP_RET)
                continue;
            counted.counts[family]++;
            for (unsigned i = 0; i < value->operand_count; i++)
                counted.computes[family] |= ir_operand(function, value, i)->op != OP_CONSTANT;
            counted.flagged[family] |= value->flags & ~(IrFlags)IR_TAIL ||
                                       !ir_attributes_equal(ir_attributes(value), &ir_no_attributes);
        }
    }
    return counted;
}

/* What stays as it is may be the setting rather than the fold: always if it only steers, addresses or uses a
 * value, and whatever it is if two other operations go, which say enough. */
static void ignore_unchanged_context(FamilyCounts *source, FamilyCounts *target) {
    unsigned gone = 0;
    for (IrOp op = 0; op < (IrOp)IR_OP_COUNT; op++)
        gone += source->counts[op] && !target->counts[op] && op != OP_BR && op != OP_ALLOCA;
    for (IrOp op = 0; op < (IrOp)IR_OP_COUNT; op++) {
        bool stays = source->counts[op] && source->counts[op] == target->counts[op];
        bool is_setting =
            op == OP_CALL || op == OP_GEP || op == OP_STORE || op == OP_ALLOCA || op == OP_SWITCH;
        if (op == OP_BR ||
            (stays && (gone > 1 || (is_setting && !source->flagged[op] && !target->flagged[op]))))
            source->counts[op] = target->counts[op] = 0;
    }
}

/* An operation on constants, beside one that is not, is there only because the fold wants some instruction.
 * And a freeze that the fold adds is a guard which it needs for some operands and not for others. */
static void ignore_placeholders(FamilyCounts *source, FamilyCounts *target) {
    bool any_computes = false;
    for (IrOp op = 0; op < (IrOp)IR_OP_COUNT; op++)
        any_computes |= source->counts[op] && source->computes[op];
    for (IrOp op = 0; any_computes && op < (IrOp)IR_OP_COUNT; op++)
        if (source->counts[op] && !source->computes[op] && !target->computes[op] && op != OP_PHI)
            source->counts[op] = target->counts[op] = 0;
    target->counts[OP_FREEZE] = source->counts[OP_FREEZE] ? target->counts[OP_FREEZE] : 0;
}

Signature signature_of_rewrite(const Finding *finding, const char *pass) {
    FamilyCounts source = count_families(finding->subject.ir);
    FamilyCounts target = count_families(finding->result.target);
    ignore_unchanged_context(&source, &target);
    ignore_placeholders(&source, &target);
    Signature signature = {pass, finding->kind, .has_vectors = source.has_vectors,
                           .needs_undef = finding->needs_undef == ANSWER_YES};
    for (IrOp op = 0; op < (IrOp)IR_OP_COUNT; op++) {
        if (source.counts[op])
            op_set_add(&signature.before, op);
        if (source.counts[op] && source.flagged[op])
            op_set_add(&signature.flagged, op);
        if (target.counts[op])
            op_set_add(&signature.after, op);
    }
    return signature;
}

static bool have_same_target(const Finding *one, const Finding *other, Arena *arena) {
    IrCase *targets[] = {ir_copy(one->result.target, arena), ir_copy(other->result.target, arena)};
    ir_tidy(targets[0], IR_DROP_UNUSED);
    ir_tidy(targets[1], IR_DROP_UNUSED);
    return ir_equal(targets[0], targets[1]);
}

Signature signature_of_bug(const Triage *triage, const Finding *finding, const char *pass, Arena *arena) {
    JudgeOptions options = {EFFORT_REFUTE, .no_undef_inputs = finding->needs_undef == ANSWER_NO,
                            .hint = finding};
    for (const Pass *wrapper = known_passes;
         finding->result.target && wrapper < known_passes + known_pass_count; wrapper++) {
        if (!wrapper->shared_code || strcmp(wrapper->name, pass) == 0)
            continue;
        Finding other = triage_examine(triage, subject_copy(finding->subject, arena),
                                       pipeline_parse(pass_pipeline(wrapper), arena), options, arena);
        other.needs_undef = finding->needs_undef;
        if (finding_is_alike(finding, &other) && have_same_target(finding, &other, arena))
            return judge_of(&other)->sign(&other, wrapper->name, arena);
    }
    return judge_of(finding)->sign(finding, pass, arena);
}

const char *signature_shared_code(const char *pass) {
    return pass_named(pass) ? pass_named(pass)->shared_code : NULL;
}

static void print_set(Text *text, const char *heading, const OpSet *set) {
    StringList names = op_set_names(set, text->arena);
    for (size_t i = 0; i < names.count; i++)
        text_printf(text, "%s %s", i ? "" : heading, names.items[i]);
}

const char *signature_print(const Signature *signature, Arena *arena) {
    static const char *const changes[] = {"", " attributes", " attributes of the result"};
    if (signature->symptom)
        return string_format(arena, "%s: %s: %s", signature->pass, failure_name(signature->kind),
                             signature->symptom);
    Text text = {.arena = arena};
    text_printf(&text, "%s:", signature->pass);
    print_set(&text, "", &signature->before);
    text_printf(&text, " =>%s", signature->kind == FAILURE_HANG ? " hang" : changes[signature->change]);
    print_set(&text, "", &signature->after);
    print_set(&text, "; flags on", &signature->flagged);
    text_printf(&text, "%s%s", signature->has_vectors ? "; vector" : "",
                signature->needs_undef ? "; undef" : "");
    return text_string(&text);
}

const char *signature_id(const char *name, const char *line, Arena *arena) {
    enum { LONGEST_PASS = 24 };
    Text id = {.arena = arena};
    for (const char *at = name; *at && id.length < LONGEST_PASS; at++)
        if (isalnum((unsigned char)*at) || (id.length && at[1]))
            text_add_char(&id, isalnum((unsigned char)*at) ? *at : '-');
    text_printf(&id, "-%08x", (unsigned)(hash_string(line) >> 32));
    return text_string(&id);
}
