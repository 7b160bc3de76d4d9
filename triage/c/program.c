/* The case is tried in C's own widths, and then as it is. Starting clang is slow, so the oracle first looks
 * for an input on which -O2 changes what a processor would compute. */
#include "triage/c/program.h"

#include "base/file.h"
#include "base/process.h"
#include "compiler/run/installed.h"
#include "compiler/run/pipeline.h"
#include "ir/edit.h"
#include "ir/retype.h"
#include "ir/verify.h"
#include "triage/c/translate.h"

enum { SECONDS_TO_COMPILE = 30, SECONDS_TO_RUN = 2, LONGEST_OUTPUT = 60 };

/* The narrowest integers but i1 get `width`, and wider ones 64 bits. */
static void widen(IrCase *subject, unsigned width) {
    const IrFunction *entry = ir_entry(subject);
    bool is_used[65] = {false};
    for (IrRef ref = 0; ref < entry->values.count; ref++)
        is_used[ir_value(entry, ref)->type.width] |= ir_value(entry, ref)->type.kind == IR_INTEGER;
    unsigned narrowest = 2;
    while (narrowest < 64 && !is_used[narrowest])
        narrowest++;
    for (unsigned old = 64; old >= narrowest; old--)
        if (is_used[old])
            ir_retype(
                subject,
                &(IrRetyping){.kind = IR_INTEGER, .from_width = old, .width = old == narrowest ? width : 64});
}

/* A processor knows no poison, so neither side gets any. The result is NULL if no such input is found. */
static const IrLane *find_arguments(const Triage *triage, IrCase *restricted, Arena *arena) {
    const char *pipeline = pipeline_normalise("O2", triage->rules.release, arena);
    Subject subject = {.ir = ir_copy(restricted, arena)};
    for (IrRef ref = 0; ref < ir_entry(subject.ir)->argument_count; ref++)
        ir_edit_attributes(ir_entry(subject.ir), ref)->marks = IR_NOUNDEF;
    OptResult result = *triage->run(triage, pipeline, (Subjects){&subject, 1, 1}, TIMEOUT_SHORT, arena);
    IrFunction *target = result.target ? ir_entry(result.target) : NULL;
    if (!target)
        return NULL;
    target->result_attributes = ir_no_attributes;
    for (IrValue *value = target->values.items; value < target->values.items + target->values.count;
         value++) {
        value->flags = 0;
        value->attributes = value->operand_attributes = NULL;
    }
    JudgeOptions options = {EFFORT_DECIDE, .solver_seconds = 0.2, .no_undef_inputs = true};
    Finding found = triage_judge(triage, subject, pipeline, result, options, arena);
    if (found.kind != FAILURE_MISCOMPILE)
        return NULL;
    OracleOptions asked = triage_oracle_options(triage, options);
    oracle_simplify(triage->oracle, &found.verdict, &asked, arena);
    return found.verdict.witness.input.arguments;
}

/* What the program does, in words; NULL if it cannot be compiled, or does not end. */
static const char *behaviour(const char *clang, const char *source, const char *options, const char *binary,
                             Arena *arena) {
    Error error = {.arena = arena};
    StringList command = {0};
    StringList words = string_split(arena, string_format(arena, "%s -w -x c - -lm -o", options), " ");
    VEC_PUSH(arena, &command, clang);
    for (size_t i = 0; i < words.count; i++)
        VEC_PUSH(arena, &command, words.items[i]);
    VEC_PUSH(arena, &command, binary);
    Text input = text_view(source);
    ProcessResult result;
    if (!process_run(&command, &input, (ProcessLimits){.seconds = SECONDS_TO_COMPILE}, arena, &result,
                     &error) ||
        !process_succeeded(&result) ||
        !process_run(&(StringList){&binary, 1, 1}, &(Text){0},
                     (ProcessLimits){.seconds = SECONDS_TO_RUN, .output_megabytes = 1}, arena, &result,
                     &error) ||
        result.end > PROCESS_SIGNALLED)
        return NULL;
    if (!process_succeeded(&result))
        return string_format(arena, "ends with %s", process_describe_end(&result, arena));
    StringList lines = string_split(arena, text_string(&result.output), "\n");
    return string_format(arena, "prints %s", lines.count ? string_listed(arena, lines) : "nothing");
}

/* The checks trap, so that they need no library. The program has no pointers for other sanitizers to
 * check. */
static CProgram try_program(const char *clang, const char *source, Arena *arena) {
    const char *directory = file_make_temporary_directory("ubhunt-c", &(Error){.arena = arena});
    if (!directory)
        return (CProgram){0};
    const char *binary = file_join(arena, directory, "repro");
    CProgram program = {source, clang, behaviour(clang, source, "-O0", binary, arena),
                        behaviour(clang, source, "-O2", binary, arena)};
    bool differs = program.unoptimized && program.optimized &&
                   string_starts_with(program.unoptimized, "prints") &&
                   strcmp(program.unoptimized, program.optimized) != 0 &&
                   strlen(program.unoptimized) + strlen(program.optimized) < 2 * (size_t)LONGEST_OUTPUT;
    const char *checked =
        differs ? behaviour(clang, source, "-O0 -fsanitize=undefined -fsanitize-trap=all", binary, arena)
                : NULL;
    file_remove_tree(directory);
    return checked && strcmp(checked, program.unoptimized) == 0 ? program : (CProgram){0};
}

CProgram c_program_find(const Triage *triage, const Finding *finding, Arena *arena) {
    static const unsigned widths[] = {32, 0};
    const char *clang = optimizer_companion(triage->optimizer, "clang", arena);
    CProgram program = {0};
    for (size_t i = 0; i < COUNT_OF(widths) && clang && !program.source; i++) {
        IrCase *restricted = c_restrict(finding->subject.ir, arena);
        if (restricted && widths[i])
            widen(restricted, widths[i]);
        const IrLane *arguments =
            restricted && ir_verify(restricted, finding->release, &(Error){.arena = arena})
                ? find_arguments(triage, restricted, arena)
                : NULL;
        if (arguments)
            program = try_program(clang, c_translate(restricted, arguments, arena), arena);
    }
    return program;
}
