/* Both builds start from the same IR, so nothing but LLVM's passes and back end can make them differ. */
#include "triage/program/comparison.h"

/* The attributes that say which processor the module is for; or "". */
static const char *processor_of(const char *module, Arena *arena) {
    const char *start = strstr(module, "\"target-cpu\"=");
    if (!start)
        return "";
    const char *features = strstr(string_first_line(arena, start), "\"target-features\"=");
    return string_format(arena, "%s %s", string_before(arena, start, " "),
                         features ? string_before(arena, features, " ") : "");
}

bool comparison_begin(Comparison *comparison, const Triage *triage, const ProgramSources *sources,
                      LlcOptions options, const char *directory, double seconds, Error *error) {
    Arena *arena = error->arena;
    NativeProgram *program = &comparison->program;
    if (!native_open(program, sources, triage->optimizer, options, directory, error))
        return false;
    for (size_t i = 0; i < comparison->units.count; i++) {
        const char *module = comparison->units.items[i].module;
        const char *object = target_check_cpu(program->target, options, processor_of(module, arena), error)
                                 ? native_compile(program, module, NULL, options, error)
                                 : NULL;
        if (!object)
            return false;
        VEC_PUSH(arena, &program->objects, object);
    }
    NativeRun again;
    if (!native_run_anew(program, seconds, &program->reference, error))
        return false;
    if (!native_run_is_whole(&program->reference))
        return true;
    NativeProgram shifted; /* so that an address which it prints is not taken for a symptom */
    if (!native_shifted(program, &shifted, error) || !native_run_anew(&shifted, seconds, &again, error))
        return false;
    program->leniency = leniency_between(&program->reference, &again, arena);
    return native_is_as_reference(program, &again) ||
           FAIL(error, "it is not deterministic. %s",
                native_describe_change(&program->reference, &again, &program->leniency, "in a second run",
                                       arena));
}

bool comparison_optimize(const Comparison *comparison, Optimizer *optimizer, Unit *unit, Error *error) {
    Text module = text_view(unit->module);
    OptResult result = unit->passes
                           ? optimizer_run_text(optimizer, unit->passes, &module, TIMEOUT_FULL, error->arena)
                           : (OptResult){.output = module};
    if (result.status != OPT_DONE)
        return FAIL(error, "%s fails on it: %s", unit->passes->text, result.detail);
    unit->optimized = text_string(&result.output);
    unit->object =
        native_compile(&comparison->program, unit->optimized, optimizer, unit->back_end->llc, error);
    return unit->object;
}

/* The program with its first so many units optimized. */
static NativeProgram optimized_up_to(const Comparison *comparison, size_t count) {
    NativeProgram program = native_with_object(&comparison->program, 0, comparison->program.objects.items[0]);
    for (size_t i = 0; i < count; i++)
        program.objects.items[i] = comparison->units.items[i].object;
    return program;
}

/* The unoptimized build runs once more in between, since a program that reads the clock may agree with itself
 * for a while. */
Answer comparison_differs(Comparison *comparison, Error *error) {
    NativeProgram *plain = &comparison->program;
    NativeProgram optimized = optimized_up_to(comparison, comparison->units.count);
    double seconds = native_seconds_allowed(plain);
    NativeRun again;
    NativeRun control;
    if (!native_run_anew(&optimized, seconds, &comparison->changed, error) ||
        !native_run_anew(&optimized, seconds, &again, error))
        return ANSWER_UNDECIDED;
    if (native_is_as_reference(plain, &comparison->changed) && native_is_as_reference(plain, &again))
        return ANSWER_NO;
    if (!native_run_anew(plain, seconds, &control, error))
        return ANSWER_UNDECIDED;
    comparison->varies = !native_runs_equal(&comparison->changed, &again, &plain->leniency);
    if (!native_is_as_reference(plain, &control))
        error_format(error, "it is not deterministic. %s",
                     native_describe_change(&plain->reference, &control, &plain->leniency, "in a third run",
                                            error->arena));
    else if (native_is_as_reference(plain, &comparison->changed) || native_is_as_reference(plain, &again))
        error_format(error,
                     "its optimized build is not deterministic, and misbehaves in only one of two runs");
    else
        return ANSWER_YES;
    return ANSWER_UNDECIDED;
}

/* The units before the guilty one stay optimized, since it may take two to show the fault. */
Finding comparison_narrow(Comparison *comparison, const Triage *triage, Arena *arena) {
    size_t good = 0;
    for (size_t bad = comparison->units.count; good + 1 < bad;) {
        size_t middle = (good + bad) / 2;
        NativeProgram program = optimized_up_to(comparison, middle);
        const NativeRun *run = native_run_once(&program, &(Error){.arena = arena});
        *(run && native_is_as_reference(&program, run) ? &good : &bad) = middle;
    }
    comparison->program = optimized_up_to(comparison, good);
    comparison->program.slot = good;
    Unit *unit = comparison->guilty = &comparison->units.items[good];
    Finding found = {0};
    if (unit->passes)
        found = triage_judge(triage, (Subject){.module = unit->module}, unit->passes,
                             (OptResult){.output = text_view(unit->optimized), .log = ""}, (JudgeOptions){0},
                             arena);
    return found.kind ? found
                      : triage_examine(triage, (Subject){.module = unit->optimized}, unit->back_end,
                                       (JudgeOptions){0}, arena);
}

const Pipeline *comparison_back_end_after(const Pipeline *passes, const SourceFile *file, LlcOptions options,
                                          Arena *arena) {
    const char *level = strstr(passes->passes, "default<O");
    const char *digit = level ? level + strlen("default<O") : "2";
    options.level = *digit >= '0' && *digit <= '3' ? (unsigned)(*digit - '0') : 2;
    options.global_isel = strings_contain(file->arguments, "-fglobal-isel");
    return pipeline_of_llc(options, arena);
}
