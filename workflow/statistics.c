/* A case is wasted if the loaded instcombine leaves only `ret`, or if no tried input gives it a value. */
#include "workflow/statistics.h"

#include "compiler/pipeline/pipeline.h"
#include "compiler/run/batch.h"
#include "ir/edit.h"
#include "oracle/oracle.h"

enum { BATCH = 256 };

typedef enum { UNDEF, POISON, WRAP, OTHER_FLAG, SELECT, FREEZE, VECTOR, BRANCH, FEATURES } Feature;

static const char *const feature_names[] = {"undef",  "poison", "nsw/nuw", "other flags",
                                            "select", "freeze", "vectors", "branches"};

struct GenStatistics {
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

GenStatistics *statistics_new(unsigned release, Arena *arena, Error *error) {
    GenStatistics *statistics =
        ARENA_COPY(arena, GenStatistics, (&(GenStatistics){.arena = arena, .release = release}), 1);
    return optimizer_open(&statistics->optimizer, (OptConfig){0}, arena, error) ? statistics : NULL;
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

static void count_waste(GenStatistics *statistics) {
    Arena *arena = &statistics->batch_arena;
    const Pipeline *pipeline = pipeline_named("instcombine", statistics->optimizer.release, arena);
    const OptResult *results =
        statistics->batch.count
            ? batch_optimize(&statistics->optimizer, pipeline, statistics->batch, TIMEOUT_FULL, arena)
            : NULL;
    for (size_t i = 0; results && i < statistics->batch.count; i++) {
        Pair pair = {.sides = {statistics->batch.items[i], statistics->batch.items[i]},
                     .release = statistics->release};
        EvalResult run = {.source_ran = true, .source_defined = true};
        if (pair_analyse(&pair, arena, &(Error){.arena = arena}))
            run = eval_search(&statistics->evaluator, &pair, (EvalEffort){.rounds = 2, .fuel = 40}, arena);
        statistics->always_undefined += !run.source_ran && !run.source_defined;
        statistics->always_poison += run.source_ran && !run.source_defined;
        statistics->collapsed +=
            run.source_defined && results[i].target && ir_instruction_count(results[i].target) == 1;
    }
    statistics->batch = (IrCases){0};
    arena_reset(arena);
}

void statistics_add(GenStatistics *statistics, const IrCase *subject) {
    const IrFunction *function = ir_entry(subject);
    statistics->functions++;
    statistics->instructions += ir_instruction_count(subject);
    for (Feature feature = 0; feature < FEATURES; feature++) {
        size_t count = 0;
        for (IrRef ref = 0; ref < function->values.count; ref++)
            count += ir_is_instruction(ir_value(function, ref)) &&
                     has_feature(function, ir_value(function, ref), feature);
        statistics->instructions_with[feature] += count;
        statistics->functions_with[feature] += count > 0;
    }
    VEC_PUSH(&statistics->batch_arena, &statistics->batch, ir_copy(subject, &statistics->batch_arena));
    if (statistics->batch.count == BATCH)
        count_waste(statistics);
}

static double percent(size_t part, size_t whole) {
    return whole ? 100 * (double)part / (double)whole : 0;
}

const char *statistics_finish(GenStatistics *statistics) {
    count_waste(statistics);
    optimizer_close(&statistics->optimizer);
    evaluator_free(&statistics->evaluator);
    arena_free(&statistics->batch_arena);
    size_t all = statistics->functions;
    Text text = {.arena = statistics->arena};
    text_printf(&text, "%zu functions, %.1f instructions each\n%-16s %10s %13s\n", all,
                percent(statistics->instructions, all) / 100, "", "functions", "instructions");
    for (Feature feature = 0; feature < FEATURES; feature++)
        text_printf(&text, "%-16s %9.1f%% %12.1f%%\n", feature_names[feature],
                    percent(statistics->functions_with[feature], all),
                    percent(statistics->instructions_with[feature], statistics->instructions));
    text_printf(
        &text,
        "%-16s %9.1f%%  (a constant or an argument after instcombine %.1f%%, always poison %.1f%%, always undefined %.1f%%)\n",
        "wasted",
        percent(statistics->collapsed + statistics->always_poison + statistics->always_undefined, all),
        percent(statistics->collapsed, all), percent(statistics->always_poison, all),
        percent(statistics->always_undefined, all));
    return text_string(&text);
}
