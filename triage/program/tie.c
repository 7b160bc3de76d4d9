/* Tries a bug's cures, and workarounds, on the user's program. Nothing is offered that was not run. */
#include "triage/program/tie.h"

#include "base/file.h"
#include "compiler/cut/cut.h"
#include "triage/cause/experiment.h"

Answer tie_is_mended(const ProgramFailure *failure, Cures cures, Arena *arena) {
    Experiment experiment;
    if (!cures.count ||
        !experiment_open(&experiment, &failure->triage, &failure->finding, &(Error){.arena = arena}))
        return ANSWER_UNDECIDED;
    for (size_t i = 0; i < cures.count; i++)
        if (experiment_is_cured_by(&experiment, &cures.items[i]))
            return ANSWER_YES;
    return ANSWER_NO;
}

SourceLine tie_find_line(const Triage *triage, const Finding *step, Cures cures, Arena *arena) {
    Optimizer traced;
    SourceLine place = {0};
    if (!step->pipeline->tool->writes_ir || !tracer_choose(&triage->lab->tracer, triage->optimizer,
                                                           step->pipeline, &traced, &(Error){.arena = arena}))
        return place;
    Text module = text_view(step->subject.module);
    for (size_t i = 0; i < cures.count && !place.line; i++) {
        ForcedRun forced = {triage->lab, &cures.items[i], traced.config.seconds, module.length};
        Optimizer treated = lab_optimizer(&traced, &forced);
        OptResult cured = optimizer_run_text(&treated, step->pipeline, &module, TIMEOUT_FULL, arena);
        if (cured.status == OPT_DONE)
            place =
                source_line_of_change(text_string(&cured.output), text_string(&step->result.output), arena);
    }
    return place;
}

static bool behaves_as(const Comparison *comparison, Optimizer *optimizer, Unit unit, Arena *arena) {
    Error error = {.arena = arena};
    if (!unit.module || !comparison_optimize(comparison, optimizer, &unit, &error))
        return false;
    NativeProgram program = comparison->program;
    program.objects = (StringList){0};
    for (const Unit *other = comparison->units.items;
         other < comparison->units.items + comparison->units.count; other++)
        VEC_PUSH(arena, &program.objects, other == comparison->guilty ? unit.object : other->object);
    const NativeRun *run = native_run_once(&program, &error);
    return run && native_is_as_reference(&program, run);
}

/* NULL if the module does not define it. */
static const char *with_optnone(const char *module, const char *symbol, Arena *arena) {
    Text text = text_view(module);
    Module *parsed = module_parse("module", &text, &(Error){.arena = arena});
    StringList all = parsed ? module_functions(parsed, arena) : (StringList){0};
    module_free(parsed);
    StringList others = {0};
    for (size_t i = 0; i < all.count; i++)
        if (strcmp(all.items[i], symbol) != 0)
            VEC_PUSH(arena, &others, all.items[i]);
    return others.count < all.count ? module_optimizing_only(module, others, arena) : NULL;
}

/* The file is compiled anew, since its IR depends on the level. */
static bool behaves_at_level(const Comparison *comparison, Optimizer *optimizer, const char *option,
                             Arena *arena) {
    Unit unit = *comparison->guilty;
    SourceFile file = source_file_with(unit.file, option, arena);
    Text module = {.arena = arena};
    if (!front_end_emit_ir(comparison->program.sources->compiler, &file, false, &module,
                           &(Error){.arena = arena}))
        return false;
    unit.module = text_string(&module);
    unit.passes = pipeline_named(source_file_level(&file, arena), optimizer->release, arena);
    unit.back_end = comparison_back_end_after(unit.passes, &file, unit.back_end->llc, arena);
    return behaves_as(comparison, optimizer, unit, arena);
}

const char *tie_find_workaround(const Comparison *comparison, Optimizer *optimizer, StringList symbols,
                                Arena *arena) {
    Unit unit = *comparison->guilty;
    Language language = unit.file->language;
    for (size_t i = 0; language != LANGUAGE_RUST && i < symbols.count; i++) {
        const char *module = comparison->guilty->module;
        unit.module = with_optnone(module, symbols.items[i], arena);
        if (behaves_as(comparison, optimizer, unit, arena))
            return string_format(
                arena, "To work round it, mark %s with `%s`; the program then does as it should.",
                source_line_describe(source_line_of_function(module, symbols.items[i], arena), arena),
                language == LANGUAGE_IR ? "optnone noinline" : "__attribute__((optnone))");
    }
    StringList levels =
        string_split(arena,
                     language == LANGUAGE_RUST ? "-Copt-level=2 -Copt-level=s -Copt-level=1 -Copt-level=0"
                                               : "-O2 -Os -O1 -O0",
                     " ");
    for (size_t i = 0; language != LANGUAGE_IR && unit.passes && i < levels.count; i++)
        if (behaves_at_level(comparison, optimizer, levels.items[i], arena))
            return string_format(
                arena, "To work round it, compile %s with `%s`; the program then does as it should.",
                file_base_name(unit.file->path), levels.items[i]);
    return NULL;
}
