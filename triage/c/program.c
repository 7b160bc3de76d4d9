/* The case is tried in C's own widths, and then as it is. Starting clang is slow, so it is started only once
 * there is an input that is defined in C, and on which LLVM goes wrong. */
#include "triage/c/program.h"

#include "compiler/pipeline/pipeline.h"
#include "compiler/run/batch.h"
#include "ir/edit.h"
#include "ir/retype.h"
#include "ir/verify.h"
#include "oracle/native/execute.h"
#include "triage/c/clang.h"
#include "triage/c/restrict.h"
#include "triage/c/translate.h"

enum { MOST_LINES_TOLD = 4 };

typedef struct {
    const Triage *triage;
    const Finding *finding;
    IrFlags float_flags;
    Clang clang;
    Arena *arena;
} ProgramSearch;

/* The narrowest integers but i1 get `width`, and wider ones 64 bits. */
static void widen(IrCase *subject, unsigned width) {
    const IrFunction *entry = ir_entry(subject);
    bool is_used[IR_MAX_WIDTH + 1] = {false};
    for (IrRef ref = 0; ref < entry->values.count; ref++)
        if (ir_value(entry, ref)->type.kind == IR_INTEGER)
            is_used[ir_value(entry, ref)->type.width] = true;
    unsigned narrowest = 2;
    while (narrowest < 64 && !is_used[narrowest])
        narrowest++;
    for (unsigned old = 64; old >= narrowest; old--)
        if (is_used[old])
            ir_retype(
                subject,
                &(IrRetyping){.kind = IR_INTEGER, .from_width = old, .width = old == narrowest ? width : 64});
}

static IrFlags float_flags_in(const IrFunction *function) {
    IrFlags flags = 0;
    for (IrRef ref = 0; ref < function->values.count; ref++)
        flags |= ir_value(function, ref)->flags & C_FLOAT_FLAGS;
    return flags;
}

static void drop_promises(IrFunction *function) {
    function->result_attributes = ir_no_attributes;
    for (IrValue *value = function->values.items; value < function->values.items + function->values.count;
         value++) {
        value->flags = 0;
        value->attributes = value->operand_attributes = NULL;
    }
}

/* clang marks every argument noundef. */
static OptResult compile(const ProgramSearch *search, const IrCase *restricted, const Pipeline *pipeline) {
    IrCase *subject = ir_copy(restricted, search->arena);
    for (IrRef ref = 0; ref < ir_entry(subject)->argument_count; ref++)
        ir_edit_attributes(ir_entry(subject), ref)->marks = IR_NOUNDEF;
    return *batch_optimize(search->triage->optimizer, pipeline, (IrCases){&subject, 1, 1}, TIMEOUT_SHORT,
                           search->arena);
}

/* A processor knows no poison, so the target gets none. */
static bool find_input_for_opt(const ProgramSearch *search, const IrCase *restricted,
                               const IrLane **arguments) {
    const Triage *triage = search->triage;
    Arena *arena = search->arena;
    const Pipeline *pipeline = pipeline_named("O2", triage->rules.release, arena);
    OptResult result = compile(search, restricted, pipeline);
    if (!result.target)
        return false;
    drop_promises(ir_entry(result.target));
    JudgeOptions options = {EFFORT_DECIDE, .solver_seconds = 0.2, .no_undef_inputs = true};
    Subject as_in_c = {.ir = c_with_undefined_behaviour(restricted, search->float_flags, arena)};
    Finding found = triage_judge(triage, as_in_c, pipeline, result, options, arena);
    if (!finding_has_pair(&found))
        return false;
    OracleOptions asked = triage_oracle_options(triage, options);
    oracle_simplify(triage->oracle, &found.verdict, &asked, arena);
    *arguments = found.verdict.witness.input.arguments;
    return true;
}

/* clang runs -O2 before the back end. If that goes wrong too, the program would show the wrong bug. */
static bool find_input_for_llc(const ProgramSearch *search, const IrCase *restricted,
                               const IrLane **arguments) {
    if (find_input_for_opt(search, restricted, arguments))
        return false;
    OptResult result = compile(search, restricted, search->finding->pipeline);
    IrCase *as_in_c = c_with_undefined_behaviour(restricted, search->float_flags, search->arena);
    triage_execute(search->triage, search->finding->pipeline, (IrCases){&as_in_c, 1, 1}, &result,
                   TRIAGE_ROUNDS, search->arena);
    if (!execution_went_wrong(result.execution))
        return false;
    *arguments = result.execution->arguments;
    return true;
}

static bool do_the_same(const ProcessResult *one, const ProcessResult *other) {
    return process_succeeded(one) && process_succeeded(other) &&
           strcmp(text_string(&one->output), text_string(&other->output)) == 0;
}

/* Of a long output, it tells only the first line in which the other run differs. */
static const char *in_words(const ProcessResult *run, const ProcessResult *other, Arena *arena) {
    if (!process_succeeded(run))
        return string_format(arena, "ends with %s", process_describe_end(run, arena));
    StringList lines = string_split(arena, text_string(&run->output), "\n");
    if (lines.count <= MOST_LINES_TOLD)
        return string_format(arena, "prints %s", lines.count ? string_listed(arena, lines) : "nothing");
    StringList others = string_split(arena, text_string(&other->output), "\n");
    size_t line = 0;
    while (line < lines.count && line < others.count && strcmp(lines.items[line], others.items[line]) == 0)
        line++;
    return line < lines.count ? string_format(arena, "prints %s on line %zu", lines.items[line], line + 1)
                              : string_format(arena, "prints %zu lines", lines.count);
}

/* The sanitizer runs on this machine, whatever the target. Its checks trap, so that they need no library. The
 * program has no pointers for other sanitizers to check. */
static CProgram try_program(const ProgramSearch *search, const char *source) {
    Arena *arena = search->arena;
    Clang plain = clang_for(search->triage->optimizer, NULL, 0, arena);
    ProcessResult unoptimized;
    ProcessResult optimized;
    ProcessResult checked;
    Error error = {.arena = arena};
    if (!clang_run(&search->clang, source, "-O0", &unoptimized, &error) ||
        !clang_run(&search->clang, source, "-O2", &optimized, &error) || optimized.end > PROCESS_SIGNALLED ||
        do_the_same(&unoptimized, &optimized) ||
        !clang_run(&plain, source, "-O0 -fsanitize=undefined -fsanitize-trap=all", &checked, &error) ||
        !do_the_same(&unoptimized, &checked))
        return (CProgram){.why_not_tried = error.message};
    return (CProgram){source, search->clang.options, in_words(&unoptimized, &optimized, arena),
                      .optimized = in_words(&optimized, &unoptimized, arena)};
}

/* A width of 0 leaves the integers as they are. */
static CProgram try_width(const ProgramSearch *search, unsigned width) {
    Arena *arena = search->arena;
    const Finding *finding = search->finding;
    IrCase *subject = ir_copy(finding->subject.ir, arena);
    ir_tidy(subject, IR_KEEP_UNUSED);
    if (width)
        widen(subject, width);
    IrCase *restricted = c_restrict(subject, search->float_flags, arena);
    const IrLane *arguments = NULL;
    if (!restricted || !ir_verify(restricted, finding->release, &(Error){.arena = arena}) ||
        !(finding->pipeline->tool->writes_ir ? find_input_for_opt : find_input_for_llc)(search, restricted,
                                                                                        &arguments))
        return (CProgram){0};
    return try_program(search, c_translate(restricted, arguments, arena));
}

static CProgram search_with(const Triage *triage, const Finding *finding, IrFlags float_flags, Arena *arena) {
    ProgramSearch search = {triage, finding, float_flags,
                            clang_for(triage->optimizer, finding->pipeline, float_flags, arena), arena};
    if (!search.clang.program)
        return (CProgram){.why_not_tried = string_format(arena, "there is no clang for LLVM %s",
                                                         triage->optimizer->version)};
    CProgram program = try_width(&search, 32);
    return program.source || program.why_not_tried ? program : try_width(&search, 0);
}

CProgram c_program_find(const Triage *triage, const Finding *finding, Arena *arena) {
    CProgram program = search_with(triage, finding, 0, arena);
    IrFlags float_flags = float_flags_in(ir_entry(finding->subject.ir));
    return program.source || program.why_not_tried || !float_flags
               ? program
               : search_with(triage, finding, float_flags, arena);
}
