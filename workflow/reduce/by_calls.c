/* A back end's code for the functions that the harness cannot call: each becomes a whole program, and is
 * reduced as one. */
#include "base/clock.h"
#include "triage/program/calling.h"
#include "workflow/reduce/work.h"

static void take_program(Work *work, const char *program, const char *function) {
    work->input.text = program;
    work->input.readable = text_view(program);
    text_clear(&work->message);
    text_printf(&work->message, "The function @%s was called from a main that ubreduce wrote.\n", function);
}

static int judge_by_interpreter(Work *work, const char *program, bool *was_run) {
    const Setups *setups = &work->job->setups;
    int code = WORK_GOES_ON;
    for (const Setup *setup = setups->items; setup < setups->items + setups->count && code == WORK_GOES_ON;
         setup++) {
        if (setup->pipeline->tool->writes_ir || setup->is_unusual)
            continue;
        Optimizer optimizer = optimizer_with_setup(work->job->optimizer, setup);
        work->triage.optimizer = &optimizer;
        Finding found = triage_examine(&work->triage, (Subject){.module = program}, setup->pipeline,
                                       (JudgeOptions){0}, work->arena);
        *was_run |= found.verdict.kind == VERDICT_BOUNDED;
        if (found.kind == FAILURE_MISCOMPILE)
            code = work_reduce_and_report(work, &found);
        optimizer_close(&optimizer);
        work->triage.optimizer = work->job->optimizer;
    }
    return code;
}

int work_by_calls(Work *work, StringList *called) {
    const InputFile input = work->input;
    const Pipeline *pipeline = work->job->setups.items[0].pipeline;
    Module *module = module_parse(input.path, &input.readable, &(Error){.arena = work->arena});
    StringList functions = module ? module_functions(module, work->arena) : (StringList){0};
    module_free(module);
    for (size_t i = 0; i < functions.count && clock_now() < work->job->deadline; i++) {
        const char *function = functions.items[i];
        work_show(work->job, string_format(work->arena, "Calling @%s", function));
        const char *defined = calling_as_defined(&work->triage, input.text, function, work->arena);
        const char *program =
            defined ? defined
                    : calling_as_unoptimized(&work->triage, input.text, function, pipeline->llc, work->arena);
        if (!program)
            continue;
        take_program(work, program, function);
        bool was_run = !defined;
        int code = defined ? judge_by_interpreter(work, program, &was_run) : work_by_program(work);
        if (code != WORK_GOES_ON)
            return code;
        if (was_run)
            VEC_PUSH(work->arena, called, string_format(work->arena, "@%s", function));
    }
    work->input = input;
    text_clear(&work->message);
    return WORK_GOES_ON;
}
