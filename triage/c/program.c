/* The right output comes from the interpreter, which runs clang's IR before any pass has. So a bug that -O0
 * has too still shows. */
#include "triage/c/program.h"

#include "base/file.h"
#include "oracle/native/execute.h"
#include "triage/c/source.h"

enum { MOST_LINES_TOLD = 4, MOST_STEPS = 2000000, SECONDS_TO_RUN = 2 };

static const char before_passes[] = "-Xclang -disable-llvm-passes";

static bool prints(const ProcessResult *run, const char *output) {
    return process_succeeded(run) && strcmp(text_string(&run->output), output) == 0;
}

/* Of a long output, it tells only the first line in which the other differs. */
static const char *output_in_words(const char *output, const char *other, Arena *arena) {
    StringList lines = string_split(arena, output, "\n");
    if (lines.count <= MOST_LINES_TOLD)
        return string_format(arena, "prints %s", lines.count ? string_listed(arena, lines) : "nothing");
    StringList others = string_split(arena, other ? other : output, "\n");
    size_t line = 0;
    while (line < lines.count && line < others.count && strcmp(lines.items[line], others.items[line]) == 0)
        line++;
    return line < lines.count ? string_format(arena, "prints %s on line %zu", lines.items[line], line + 1)
                              : string_format(arena, "prints %zu lines", lines.count);
}

/* NULL if clang fails. */
static const char *ir_of(const Clang *clang, const char *source, unsigned level, const char *options,
                         Arena *arena) {
    ProcessResult result;
    return clang_compile(clang, source, string_format(arena, "-O%u -S -emit-llvm %s", level, options),
                         &result, &(Error){.arena = arena})
               ? text_string(&result.output)
               : NULL;
}

/* Clang pads a vector of odd length, or of bools, with lanes that C cannot see. It leaves them undefined, and
 * the interpreter would not tell them from the rest once they have been through an integer. */
static const char *with_defined_padding(const char *module, Arena *arena) {
    static const char *const fills[][2] = {{"> undef, <", "> zeroinitializer, <"}, {"i32 poison", "i32 0"}};
    StringList lines = string_split(arena, module, "\n");
    Text text = {.arena = arena};
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i];
        for (size_t k = 0; strstr(line, " = shufflevector ") && k < COUNT_OF(fills); k++)
            for (const char *at; (at = strstr(line, fills[k][0]));)
                line = string_format(arena, "%.*s%s%s", (int)(at - line), line, fills[k][1],
                                     at + strlen(fills[k][0]));
        text_printf(&text, "%s\n", line);
    }
    return text_string(&text);
}

/* NULL unless there is just one. With optimization on, clang says which types may not alias. */
static const char *right_output(const Toolchain *toolchain, const char *source, Arena *arena) {
    Clang plain = clang_for(toolchain->plain, NULL, toolchain->float_flags, arena);
    const char *module =
        ir_of(&plain, source, 1, string_format(arena, "%s -D" C_WITHOUT_GUARD_PAGES, before_passes), arena);
    const ProgramBehaviour *behaviour = module ? behaviour_of_source(&toolchain->triage->oracle->programs,
                                                                     with_defined_padding(module, arena),
                                                                     toolchain->finding->release, MOST_STEPS)
                                               : NULL;
    return behaviour && behaviour_is_definite(behaviour) && behaviour->run.end == PROGRAM_EXITED
               ? arena_string(arena, text_string(&behaviour->output))
               : NULL;
}

/* Does the module come through the guilty tool as it should, with that optimizer? `right` is NULL if it need
 * only compile. */
static bool comes_out_right(const Toolchain *toolchain, Optimizer *optimizer, const char *module,
                            const char *right, Arena *arena) {
    const Pipeline *back_end = pipeline_of_llc(toolchain->target, arena);
    if (!right || !toolchain_tests_back_end(toolchain)) {
        Text text = text_view(module);
        OptResult result = optimizer_run_text(
            optimizer, toolchain_tests_back_end(toolchain) ? back_end : toolchain->middle_end, &text,
            TIMEOUT_FULL, arena);
        if (!right || result.status != OPT_DONE)
            return result.status == OPT_DONE;
        module = text_string(&result.output);
        optimizer = toolchain->plain;
    }
    ProcessResult run;
    return execute_program(optimizer, back_end, module, (Sandbox){SECONDS_TO_RUN, .output_megabytes = 1},
                           &run, &(Error){.arena = arena}) &&
           prints(&run, right);
}

static bool is_mended_by_a_cure(Toolchain *toolchain, const char *source, const char *right, Arena *arena) {
    const char *module = ir_of(&toolchain->clang, source, toolchain->target.level,
                               toolchain_tests_back_end(toolchain) ? "" : before_passes, arena);
    if (!module || comes_out_right(toolchain, toolchain->plain, module, right, arena))
        return false;
    for (size_t i = 0; i < toolchain->cure_count; i++)
        if (comes_out_right(toolchain, &toolchain->cured[i], module, right, arena))
            return true;
    return false;
}

/* The sanitizers run on this machine, whatever the target. The checks for undefined behaviour trap, so that
 * they need no library. AddressSanitizer has one, which a clang may come without. */
static bool passes_sanitizers(const Toolchain *toolchain, CProgram *program, Arena *arena) {
    static const char options[] = "-O0 -D" C_WITHOUT_GUARD_PAGES " -fsanitize-trap=all -fsanitize=undefined";
    static const char for_sandbox[] =
        "const char *__asan_default_options(void) { return \"detect_leaks=0:disable_coredump=0\"; }\n";
    Clang plain = clang_for(toolchain->plain, NULL, 0, arena);
    Error error = {.arena = arena};
    ProcessResult run;
    program->has_address_check = clang_run(&plain, string_format(arena, "%s%s", for_sandbox, program->source),
                                           string_format(arena, "%s,address", options), &run, &error);
    return (program->has_address_check || clang_run(&plain, program->source, options, &run, &error)) &&
           process_succeeded(&run);
}

static bool runs_wrongly(Toolchain *toolchain, CProgram *program, Arena *arena) {
    const Clang *clang = &toolchain->clang;
    const char *right = right_output(toolchain, program->source, arena);
    Error error = {.arena = arena};
    ProcessResult run;
    if (!right ||
        !clang_run(clang, program->source, string_format(arena, "-O%u", program->level), &run, &error)) {
        if (right && !clang_run(clang, "int main(void) {}", "-O0", &run, &error))
            program->why_not_tried = error.message;
        return false;
    }
    if (run.end > PROCESS_SIGNALLED || prints(&run, right) ||
        (program->is_cured && !is_mended_by_a_cure(toolchain, program->source, right, arena)))
        return false;
    const char *output = process_succeeded(&run) ? text_string(&run.output) : NULL;
    program->right = output_in_words(right, output, arena);
    program->wrong = output ? output_in_words(output, right, arena)
                            : string_format(arena, "ends with %s", process_describe_end(&run, arena));
    program->is_right_unoptimized =
        clang_run(clang, program->source, "-O0", &run, &error) && prints(&run, right);
    return passes_sanitizers(toolchain, program, arena);
}

/* The front end must get through, so that the crash is LLVM's. */
static bool crashes_clang(Toolchain *toolchain, const CProgram *program, Arena *arena) {
    ProcessResult result = {0};
    return !clang_compile(&toolchain->clang, program->source,
                          string_format(arena, "-O%u -S -fno-crash-diagnostics", program->level), &result,
                          &(Error){.arena = arena}) &&
           result.end <= PROCESS_SIGNALLED && !result.start_error &&
           ir_of(&toolchain->clang, program->source, program->level, before_passes, arena) &&
           (!program->is_cured || is_mended_by_a_cure(toolchain, program->source, NULL, arena));
}

CProgram c_program_try(Toolchain *toolchain, const char *source, Arena *arena) {
    LlcOptions target = toolchain->target;
    CProgram program = {source,
                        toolchain->plain->version,
                        toolchain->clang.options,
                        .has_default_flags = !toolchain->float_flags && !*target.cpu && !*target.features,
                        .level = target.level,
                        .is_cured = toolchain->cure_count > 0};
    bool shows_it = toolchain->finding->kind == FAILURE_CRASH ? crashes_clang(toolchain, &program, arena)
                                                              : runs_wrongly(toolchain, &program, arena);
    return shows_it ? program : (CProgram){.why_not_tried = program.why_not_tried};
}
