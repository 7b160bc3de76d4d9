/* A call may leave something behind for the next, so each is tried after those that were kept. */
#include "triage/program/calling.h"

#include "compiler/program/intrinsics.h"
#include "oracle/behaviour.h"
#include "oracle/native/execute.h"

#include <stdlib.h>

enum { CALLS = 8, MOST_TRIES = 32, STEPS = 5000000, SECONDS = 2 };

const char *calling_as_defined(const Triage *triage, const char *module, const char *function, Arena *arena) {
    CallerPlan plan = {.function = function};
    const char *kept = NULL;
    for (uint64_t seed = 0; seed < MOST_TRIES && plan.seeds.count < CALLS; seed++) {
        plan.is_mild |= !kept && seed == MOST_TRIES / 2;
        VEC_PUSH(arena, &plan.seeds, seed);
        const char *program = caller_program(module, &plan, arena);
        const ProgramBehaviour *run =
            program ? behaviour_of_source(&triage->oracle->programs, program, triage->rules.release, STEPS)
                    : NULL;
        if (!run || run->run.end == PROGRAM_UNSUPPORTED)
            break;
        if (behaviour_is_definite(run))
            kept = program;
        else
            plan.seeds.count--;
    }
    return kept;
}

/* The bytes that it prints; none if it does not end well. */
static Text bytes_printed(const Triage *triage, const char *module, const CallerPlan *plan,
                          LlcOptions options, Arena *arena) {
    const char *program = caller_program(module, plan, arena);
    Text bytes = {.arena = arena};
    ProcessResult end;
    if (!program ||
        !execute_program(triage->optimizer, pipeline_of_llc(options, arena),
                         intrinsics_kept_apart(program, arena), (Sandbox){.seconds = SECONDS}, &end,
                         &(Error){.arena = arena}) ||
        !process_succeeded(&end))
        return bytes;
    for (const char *at = text_string(&end.output); at[0] && at[1]; at += *at == '\n' ? 1 : 2)
        if (*at != '\n')
            text_add_char(&bytes, (char)strtoul((char[]){at[0], at[1], '\0'}, NULL, 16));
    return bytes;
}

const char *calling_as_unoptimized(const Triage *triage, const char *module, const char *function,
                                   LlcOptions options, Arena *arena) {
    CallerPlan plan = {function, .is_mild = true, .holes = HOLES_OF_ZEROS};
    for (uint64_t seed = 0; seed < CALLS; seed++)
        VEC_PUSH(arena, &plan.seeds, seed);
    options = (LlcOptions){0, options.triple, options.cpu, .features = options.features};
    Text mask = bytes_printed(triage, module, &plan, options, arena);
    plan.holes = HOLES_OF_ONES;
    Text other = bytes_printed(triage, module, &plan, options, arena);
    if (!mask.length || mask.length != other.length)
        return NULL;
    for (size_t i = 0; i < mask.length; i++)
        mask.bytes[i] = (char)(mask.bytes[i] == other.bytes[i] ? -1 : 0);
    plan.holes = HOLES_STAY;
    plan.mask = &mask;
    return caller_program(module, &plan, arena);
}
