/* A case is wasted if the linked instcombine leaves only `ret`, or if no tried input gives it a value. */
#include "tools/gen/census.h"

#include "compiler/run/pipeline.h"
#include "ir/edit.h"
#include "oracle/oracle.h"

enum { BATCH = 256 };

typedef enum { UNDEF, POISON, WRAP, OTHER_FLAG, SELECT, FREEZE, VECTOR, BRANCH, FEATURES } Feature;

static const char *const feature_names[] = {"undef",  "poison", "nsw/nuw", "other flags",
                                            "select", "freeze", "vectors", "branches"};

struct Census {
    Arena *arena;
    unsigned release;
    Optimizer optimizer;
    Evaluator evaluator;
    Arena batch_arena;
    IrCases batch;
    size_t functions, instructions;
    size_t functions_with[FEATURES], instructions_with[FEATURES];
    size_t collapsed, always_poison, always_undefined;
};

Census *census_new(unsigned release, Arena *arena, Error *error) {
    Census *census = ARENA_COPY(arena, Census, (&(Census){.arena = arena, .release = release}), 1);
    return optimizer_open(&census->optimizer, (OptConfig){0}, arena, error) ? census : NULL;
}

static bool has_feature(const IrFunction *function, const IrValue *value, Feature feature) {
    for (unsigned i = 0; feature <= POISON && i < value->operand_count; i++)
        if (ir_has_lane(ir_operand(function, value, i), feature == UNDEF ? LANE_UNDEF : LANE_POISON))
            return true;
    const bool has[FEATURES] = {[WRAP] = value->flags & (IR_NSW | IR_NUW),
                                [OTHER_FLAG] = value->flags & ~(IrFlags)(IR_NSW | IR_NUW),
                                [SELECT] = value->op == OP_SELECT,
                                [FREEZE] = value->op == OP_FREEZE,
                                [VECTOR] = ir_is_vector(value->type),
                                [BRANCH] =
                                    (value->op == OP_BR && value->operand_count) || value->op == OP_SWITCH};
    return has[feature];
}

static void count_waste(Census *census) {
    Arena *arena = &census->batch_arena;
    const char *pipeline = pipeline_normalise("instcombine", census->optimizer.release, arena);
    const OptResult *results =
        census->batch.count ? optimizer_run_cases(&census->optimizer, pipeline, census->batch, arena) : NULL;
    for (size_t i = 0; results && i < census->batch.count; i++) {
        Pair pair = {.sides = {census->batch.items[i], census->batch.items[i]}, .release = census->release};
        EvalResult run = {.source_ran = true, .source_defined = true};
        if (pair_analyse(&pair, arena, &(Error){.arena = arena}))
            run = eval_search(&census->evaluator, &pair, (EvalEffort){.rounds = 2, .fuel = 40}, arena);
        census->always_undefined += !run.source_ran && !run.source_defined;
        census->always_poison += run.source_ran && !run.source_defined;
        census->collapsed +=
            run.source_defined && results[i].target && ir_instruction_count(results[i].target) == 1;
    }
    census->batch = (IrCases){0};
    arena_reset(arena);
}

void census_add(Census *census, const IrCase *subject) {
    const IrFunction *function = ir_entry(subject);
    census->functions++;
    census->instructions += ir_instruction_count(subject);
    for (Feature feature = 0; feature < FEATURES; feature++) {
        size_t count = 0;
        for (IrRef ref = 0; ref < function->values.count; ref++)
            count += ir_is_instruction(ir_value(function, ref)) &&
                     has_feature(function, ir_value(function, ref), feature);
        census->instructions_with[feature] += count;
        census->functions_with[feature] += count > 0;
    }
    VEC_PUSH(&census->batch_arena, &census->batch, ir_copy(subject, &census->batch_arena));
    if (census->batch.count == BATCH)
        count_waste(census);
}

static double percent(size_t part, size_t whole) {
    return whole ? 100 * (double)part / (double)whole : 0;
}

const char *census_finish(Census *census) {
    count_waste(census);
    optimizer_close(&census->optimizer);
    evaluator_free(&census->evaluator);
    arena_free(&census->batch_arena);
    size_t all = census->functions;
    Text text = {.arena = census->arena};
    text_printf(&text, "%zu functions, %.1f instructions each\n%-16s %10s %13s\n", all,
                percent(census->instructions, all) / 100, "", "functions", "instructions");
    for (Feature feature = 0; feature < FEATURES; feature++)
        text_printf(&text, "%-16s %9.1f%% %12.1f%%\n", feature_names[feature],
                    percent(census->functions_with[feature], all),
                    percent(census->instructions_with[feature], census->instructions));
    text_printf(
        &text,
        "%-16s %9.1f%%  (a constant or an argument after instcombine %.1f%%, always poison %.1f%%, always undefined %.1f%%)\n",
        "wasted", percent(census->collapsed + census->always_poison + census->always_undefined, all),
        percent(census->collapsed, all), percent(census->always_poison, all),
        percent(census->always_undefined, all));
    return text_string(&text);
}
