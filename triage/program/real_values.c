/* A step may be wrong for one value in 2^64, behind arithmetic that the solver cannot undo. The program has
 * met that value, so it is run once more, and tells each value that it computes. */
#include "triage/program/real_values.h"

#include "base/clock.h"
#include "base/hash.h"
#include "compiler/cases.h"
#include "compiler/program/log_values.h"
#include "compiler/program/native.h"
#include "ir/edit.h"
#include "ir/verify.h"
#include "oracle/support.h"
#include "triage/cones.h"

enum { DEEPEST = 7, MOST_INPUTS = 256 };

typedef VEC(IrLane *) Arguments;

typedef struct {
    const Triage *triage;
    const Pipeline *pipeline;
    TracedValues values;
    uint64_t *latest; /* room for each value */
} Recorded;

static TracedValues run_traced(const NativeProgram *program, const TracedModule *module, Arena *arena) {
    Error error = {.arena = arena};
    const char *object =
        module->traced ? native_compile(program, module->traced, NULL, program->plain, &error) : NULL;
    if (!object)
        return (TracedValues){0};
    NativeProgram traced = native_with_object(program, program->slot, object);
    NativeRun run;
    return native_run_anew(&traced, native_seconds_allowed(program), &run, &error)
               ? tracing_read(&run.end.errors, module->count, arena)
               : (TracedValues){0};
}

/* What the cone's arguments held each time that its root was computed. There is none unless each of them is
 * traced. */
static Arguments arguments_seen(const Recorded *trace, const IrFunction *cone, size_t root, Arena *arena) {
    Arguments seen = {0};
    Map known = {0};
    size_t *numbers = ARENA_NEW(arena, size_t, cone->argument_count);
    for (IrRef ref = 0; ref < cone->argument_count; ref++)
        if ((numbers[ref] = tracing_number_of(ir_value(cone, ref)->name)) == SIZE_MAX)
            return seen;
    for (const TracedValue *value = trace->values.items;
         value < trace->values.items + trace->values.count && seen.count < MOST_INPUTS; value++) {
        trace->latest[value->number] = value->bits;
        uint64_t key = 1;
        for (IrRef ref = 0; value->number == root && ref < cone->argument_count; ref++)
            key = hash_combine(key, trace->latest[numbers[ref]]);
        if (value->number != root || map_get(&known, key))
            continue;
        IrLane *lanes = ARENA_NEW(arena, IrLane, cone->argument_count);
        for (IrRef ref = 0; ref < cone->argument_count; ref++)
            lanes[ref].bits = trace->latest[numbers[ref]];
        map_put(&known, arena, key, lanes);
        VEC_PUSH(arena, &seen, lanes);
    }
    return seen;
}

static Finding try_cone(const Recorded *trace, IrCase *cone, size_t root, Arena *arena) {
    Triage strict = *trace->triage;
    strict.rules.no_poison_inputs = true;
    strict.rules.first_try_lanes = ir_entry(cone)->argument_count;
    Arguments seen = arguments_seen(trace, ir_entry(cone), root, arena);
    for (IrRef ref = 0; ref < ir_entry(cone)->argument_count; ref++)
        ir_value(ir_entry(cone), ref)->name = NULL;
    if (!seen.count || !ir_verify(cone, strict.rules.release, &(Error){.arena = arena}))
        return (Finding){0};
    OptResult result = triage_run(&strict, (Subject){.ir = cone}, trace->pipeline, TIMEOUT_FULL, arena);
    Finding found = {.verdict = {.kind = VERDICT_UNKNOWN}};
    Arena scratch = {0};
    JudgeOptions options = {EFFORT_QUICK, .no_undef_inputs = true};
    for (size_t i = 0; result.target && i < seen.count && found.verdict.kind == VERDICT_UNKNOWN;
         i++, arena_reset(&scratch)) {
        strict.rules.first_try = &(Input){.arguments = seen.items[i]};
        found = triage_judge(&strict, (Subject){.ir = cone}, trace->pipeline, result, options, &scratch);
        if (found.kind)
            found = triage_keep(&strict, &found, options, arena);
    }
    arena_free(&scratch);
    return found;
}

static Finding try_cones_at(const Recorded *trace, const IrCase *whole, IrRef root, const Map *unchanged,
                            Arena *arena) {
    const IrValue *value = ir_value(ir_entry(whole), root);
    size_t number = tracing_number_of(value->name);
    Finding found = {0};
    if (!ir_is_pure(value) || number == SIZE_MAX ||
        map_get(unchanged, ir_hash(triage_cone_at(whole, root, arena))))
        return found;
    for (size_t depth = 1, size = 0; depth <= DEEPEST && !found.kind; depth++) {
        IrCase *cone = triage_named_cone(whole, root, (unsigned)depth, arena);
        if (ir_instruction_count(cone) == size)
            break;
        size = ir_instruction_count(cone);
        if (!map_get(unchanged, ir_hash(cone)))
            found = try_cone(trace, cone, number, arena);
    }
    return found;
}

Finding real_values_refute(const Triage *triage, const char *module, const Pipeline *pipeline,
                           const Map *unchanged, double deadline, const char **function, Arena *arena) {
    TracedModule traced = tracing_instrument(module, arena);
    Recorded trace = {triage, pipeline, run_traced(triage->native, &traced, arena),
                      ARENA_NEW(arena, uint64_t, traced.count)};
    if (!trace.values.count)
        return (Finding){0};
    Text text = text_view(traced.named);
    ImportedModule imported;
    cases_read(&text, (CaseRequest){.sketch_filter = oracle_supports_value}, &imported,
               &(Error){.arena = arena});
    for (const ImportedFunction *next = imported.functions.items;
         next < imported.functions.items + imported.functions.count; next++) {
        const IrCase *whole = next->exact ? next->exact : next->sketch;
        *function = next->name;
        for (IrRef root = 0; whole && root < ir_entry(whole)->values.count && clock_now() < deadline;
             root++) {
            Arena scratch = {0};
            Finding found = try_cones_at(&trace, whole, root, unchanged, &scratch);
            if (found.kind)
                found =
                    triage_keep(triage, &found,
                                (JudgeOptions){EFFORT_QUICK, .no_undef_inputs = true, .hint = &found}, arena);
            arena_free(&scratch);
            if (found.kind == FAILURE_MISCOMPILE)
                return found;
        }
    }
    return (Finding){0};
}
