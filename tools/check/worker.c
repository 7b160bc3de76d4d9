/* A child of ubcheck. It keeps the modules of its last input, which the next task usually needs too. */
#include "base/file.h"
#include "compiler/module.h"
#include "ir/edit.h"
#include "tools/check/check.h"

struct CheckWorker {
    const CheckPlan *plan;
    Oracle oracle;
    Arena arena; /* for the loaded input */
    const CheckInput *loaded;
    Module *modules[SIDES]; /* of a pair file, only the first */
    OptResult optimized;
};

CheckWorker *check_worker_new(const CheckPlan *plan, Arena *arena) {
    return ARENA_COPY(arena, CheckWorker, &(CheckWorker){.plan = plan}, 1);
}

static bool optimize(CheckWorker *worker, const char *path, const Text *contents, Error *error) {
    const CheckPlan *plan = worker->plan;
    Text input = ir_decode_text(contents, &worker->arena);
    /* An older opt cannot read newer bitcode, but may read its text. */
    if (module_is_bitcode(contents) &&
        optimizer_run_text(plan->optimizer, "verify", contents, &worker->arena).status != OPT_DONE)
        input = text_of(&worker->arena, module_print(worker->modules[SOURCE], &worker->arena));
    worker->optimized = optimizer_run_text(plan->optimizer, plan->pipeline, &input, &worker->arena);
    if (worker->optimized.status == OPT_REJECTED)
        return FAIL(error, "%s: not accepted by LLVM %s: %s", path, plan->optimizer->version,
                    worker->optimized.detail);
    worker->modules[TARGET] = opt_read_output(&worker->optimized, &worker->arena);
    return true;
}

static bool load(CheckWorker *worker, const CheckInput *input, Error *error) {
    if (worker->loaded == input)
        return true;
    worker->loaded = NULL;
    for (Side side = SOURCE; side < SIDES; side++) {
        module_free(worker->modules[side]);
        worker->modules[side] = NULL;
    }
    arena_reset(&worker->arena);
    for (Side side = SOURCE; side < SIDES && input->paths[side]; side++) {
        Text contents = input->in_directory ? (Text){.arena = &worker->arena} : input->contents[side];
        if (input->in_directory && !file_read(input->paths[side], &contents, error))
            return false;
        worker->modules[side] = module_parse(input->paths[side], &contents, error);
        if (!worker->modules[side] || !module_verify(worker->modules[side], &contents, error) ||
            (worker->plan->pipeline && !optimize(worker, input->paths[side], &contents, error)))
            return false;
    }
    worker->loaded = input;
    return true;
}

static bool is_pair_file(const CheckWorker *worker) {
    return !worker->plan->pipeline && !worker->loaded->paths[TARGET];
}

/* In a pair file, "src_x" goes with "tgt_x". NULL if `name` is not a source. */
static const char *target_name(const CheckWorker *worker, const char *name, Arena *arena) {
    const char *const *names = worker->plan->names;
    if (!is_pair_file(worker))
        return name;
    if (!string_starts_with(name, names[SOURCE]))
        return NULL;
    return string_format(arena, "%s%s", names[TARGET], name + strlen(names[SOURCE]));
}

static bool was_asked_for(const CheckWorker *worker, const char *name) {
    const StringList *functions = &worker->plan->functions;
    for (size_t i = 0; i < functions->count; i++)
        if (strcmp(functions->items[i] + (functions->items[i][0] == '@'), name) == 0)
            return true;
    /* The optimizer may specialise an internal function for its callers, so it is checked through them. */
    return !functions->count && (is_pair_file(worker) || !module_is_internal(worker->modules[SOURCE], name));
}

static bool list_functions(const CheckWorker *worker, Text *reply, Error *error) {
    StringList names = module_functions(worker->modules[SOURCE], reply->arena);
    const char *path = worker->loaded->paths[SOURCE];
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        const char *target = target_name(worker, name, reply->arena);
        if (!target || !was_asked_for(worker, name))
            continue;
        const char *rest = is_pair_file(worker) ? name + strlen(worker->plan->names[SOURCE]) : "";
        if (!is_pair_file(worker) || module_defines(worker->modules[SOURCE], target))
            text_add_bytes(reply, name, strlen(name) + 1);
        else if ((!*rest || *rest == '_') && !worker->loaded->in_directory)
            return FAIL(error, "%s: @%s has no @%s to be compared with", path, name, target);
    }
    bool listed_any = reply->length > 1; /* after its first byte */
    if (listed_any || worker->loaded->in_directory)
        return true;
    if (worker->plan->functions.count)
        return FAIL(error, "%s: nothing to check: no function is called %s", path,
                    worker->plan->functions.items[0]);
    return FAIL(error, "%s: nothing to check: %s", path,
                is_pair_file(worker)
                    ? "it has no @src and @tgt (to check what a pass does to it, give --passes)"
                    : "it defines no external function");
}

/* Finds whether the bug needs undef, and the guilty pass. That works on our copy of the function, which may
 * not show what the whole file does. */
static void investigate(CheckWorker *worker, IrCase *source, Verdict verdict, CheckRecord *record,
                        Arena *arena) {
    const CheckPlan *plan = worker->plan;
    Triage triage = {plan->optimizer, &worker->oracle, plan->options};
    Finding finding = plan->pipeline && !record->reversed
                          ? triage_examine(&triage, source, plan->pipeline, arena)
                          : (Finding){0};
    if (finding.kind != FAILURE_MISCOMPILE) {
        record->needs_undef = triage_pair_needs_undef(&worker->oracle, &verdict, plan->options, arena);
        return;
    }
    Finding plain = finding;
    triage_remove_undef(&triage, &plain, arena);
    record->needs_undef = plain.needs_undef;
    record->pass = triage_blame(&triage, &finding, arena);
}

static void check_function(CheckWorker *worker, CheckRecord *record, Arena *arena) {
    const CheckPlan *plan = worker->plan;
    if (plan->pipeline && worker->optimized.status != OPT_DONE) {
        record->outcome =
            worker->optimized.status == OPT_UNSUPPORTED ? VERDICT_UNSUPPORTED : OUTCOME_OPT_FAILED;
        record->note = worker->optimized.detail;
        return;
    }
    Error error = {.arena = arena};
    IrCase *source = module_import(worker->modules[SOURCE], record->function, "", arena, &error);
    IrCase *target = source ? module_import(worker->modules[is_pair_file(worker) ? SOURCE : TARGET],
                                            target_name(worker, record->function, arena), "", arena, &error)
                            : NULL;
    if (!target) {
        record->outcome = VERDICT_UNSUPPORTED;
        record->note = error.message;
        return;
    }
    ir_inherit_layout(source, target);
    Verdict verdict = oracle_check(&worker->oracle, record->reversed ? target : source,
                                   record->reversed ? source : target, &plan->options, arena);
    record->outcome = verdict.kind;
    record->method = verdict.method;
    record->note = verdict.kind == VERDICT_BOUNDED ? "nothing is wrong within the loop bound (see --unroll)"
                                                   : verdict.note;
    if (verdict.always_undefined)
        record->warning = "the source is always undefined, so any target would be correct";
    if (verdict.internal_error)
        record->warning = "the evaluator and the solver disagree, which is a bug in ubcheck";
    if (verdict.kind != VERDICT_INCORRECT)
        return;
    Explanation explanation = oracle_explain(&worker->oracle, &verdict, &plan->options, arena);
    record->explanation = ARENA_COPY(arena, Explanation, &explanation, 1);
    record->reason = verdict.witness.mismatch.reason;
    investigate(worker, source, verdict, record, arena);
}

void check_worker_serve(void *state, const Text *request, Text *reply) {
    CheckWorker *worker = state;
    CheckTask task;
    memcpy(&task, request->bytes, sizeof task);
    const CheckInput *input = &worker->plan->inputs.items[task.input];
    CheckRecord record = {
        .file = input->paths[SOURCE], .function = request->bytes + sizeof task, .reversed = task.reversed};
    Error error = {.arena = reply->arena};
    text_add_char(reply, REPLY_FUNCTIONS);
    if (!load(worker, input, &error) || (!*record.function && !list_functions(worker, reply, &error))) {
        text_clear(reply);
        text_printf(reply, "%c%s", REPLY_ERROR, error.message);
    } else if (*record.function) {
        check_function(worker, &record, reply->arena);
        reply->bytes[0] = (char)record.outcome;
        check_print_record(&record, worker->plan->json, reply);
    }
}
