/* A child of ubcheck. It keeps the modules of its last input, which the next task usually needs too. */
#include "workflow/check/worker.h"

#include "base/file.h"
#include "base/hash.h"
#include "compiler/run/batch.h"
#include "compiler/run/llc_setups.h"
#include "compiler/run/pipeline.h"
#include "compiler/run/settle.h"
#include "ir/edit.h"
#include "ir/print.h"
#include "oracle/support.h"
#include "triage/judge.h"
#include "triage/reordering.h"
#include "triage/undef.h"
#include "workflow/check/steps.h"
#include "workflow/investigate.h"

struct CheckWorker {
    const CheckPlan *plan;
    Oracle oracle;

    Arena arena; /* for the loaded input */
    const CheckInput *loaded;
    Text contents;          /* of its first file */
    Optimizer for_file;     /* the plan's, with that file's triple */
    Module *modules[SIDES]; /* of a pair file, only the first */
    Setups setups;          /* none unless the target comes from the optimizer */
    StringList notes;

    const Setup *setup; /* the one that the target comes from; or NULL */
    Optimizer optimizer;
    OptResult optimized;
    bool was_refused;
    Answer has_culprit; /* if the optimizer failed on the file: does it fail on one function alone? */
};

CheckWorker *check_worker_new(const CheckPlan *plan, Arena *arena) {
    return ARENA_COPY(arena, CheckWorker, &(CheckWorker){.plan = plan}, 1);
}

void check_add_record(const CheckPlan *plan, const CheckRecord *record, Text *reply) {
    Text text = {.arena = reply->arena};
    plan->print_record(record, &text);
    helper_add_item(reply, (char)(record->outcome + 1), text_string(&text));
}

static bool has_source_of_pair(const CheckWorker *worker, Arena *arena) {
    StringList names = module_functions(worker->modules[SOURCE], arena);
    for (size_t i = 0; i < names.count; i++) {
        const char *const *sides = worker->plan->names;
        if (string_starts_with(names.items[i], sides[SOURCE]) &&
            module_defines(worker->modules[SOURCE], string_format(arena, "%s%s", sides[TARGET],
                                                                  names.items[i] + strlen(sides[SOURCE]))))
            return true;
    }
    return false;
}

static Setups choose_setups(CheckWorker *worker, const CheckInput *input) {
    const CheckPlan *plan = worker->plan;
    Setups setups = {0};
    worker->notes = (StringList){0};
    const Optimizer *optimizer = &worker->for_file;
    const OptConfig *config = &optimizer->config;
    if (plan->pipeline)
        VEC_PUSH(&worker->arena, &setups, (Setup){plan->pipeline, .config = *config});
    if (plan->pipeline || (!config->llc && (input->paths[TARGET] || input->in_directory ||
                                            has_source_of_pair(worker, &worker->arena))))
        return setups;
    if (!config->llc)
        setups = setups_from_run_lines(optimizer, &worker->contents, &worker->notes, &worker->arena);
    if (!setups.count)
        setups = llc_setups_from_run_lines(optimizer, &worker->contents, &worker->notes, &worker->arena);
    if (!setups.count && config->llc)
        VEC_PUSH(&worker->arena, &setups, llc_usual_setups(optimizer, &worker->arena).items[0]);
    return setups;
}

static bool parse_side(CheckWorker *worker, Side side, const char *path, const Text *contents, Error *error) {
    module_free(worker->modules[side]);
    worker->modules[side] = module_parse(path, contents, error);
    return worker->modules[side] && module_verify(worker->modules[side], contents, error);
}

/* Of two files, one that names no target has the other's, since `opt` adds what its input left out. */
static bool settle_pair(CheckWorker *worker, const CheckInput *input, const Text *contents, Error *error) {
    Arena *arena = &worker->arena;
    const ModuleTarget named[] = {header_target(&contents[SOURCE], arena),
                                  header_target(&contents[TARGET], arena)};
    for (Side side = SOURCE; side < SIDES && input->paths[side]; side++) {
        ModuleTarget own = named[side];
        bool shares_triple = !*own.triple || strcmp(own.triple, named[!side].triple) == 0;
        own.triple = *own.triple ? own.triple : named[!side].triple;
        own.layout = *own.layout || !shares_triple ? own.layout : named[!side].layout;
        ModuleTarget settled = settle_target(&worker->for_file, NULL, own, arena);
        if (!settle_check(&worker->for_file, settled, error))
            return FAIL(error, "%s: %s", input->paths[side], error->message);
        if (header_is_same(settled, named[side]))
            continue;
        Text text = header_with_target(&contents[side], settled, arena);
        if (!parse_side(worker, side, input->paths[side], &text, error))
            return false;
    }
    return true;
}

static bool load(CheckWorker *worker, const CheckInput *input, Error *error) {
    if (worker->loaded == input)
        return true;
    worker->loaded = NULL;
    worker->setup = NULL;
    module_free(worker->modules[TARGET]);
    worker->modules[TARGET] = NULL;
    arena_reset(&worker->arena);
    Text contents[SIDES] = {0};
    for (Side side = SOURCE; side < SIDES && input->paths[side]; side++) {
        contents[side] = input->in_directory ? (Text){.arena = &worker->arena} : input->contents[side];
        if ((input->in_directory && !file_read_text(input->paths[side], &contents[side], error)) ||
            !parse_side(worker, side, input->paths[side], &contents[side], error))
            return false;
    }
    worker->contents = contents[SOURCE];
    worker->for_file = *worker->plan->optimizer;
    worker->for_file.config.file_triple =
        settle_file_triple(&worker->for_file, &worker->contents, &worker->arena);
    worker->setups = choose_setups(worker, input);
    if (!worker->setups.count && !settle_pair(worker, input, contents, error))
        return false;
    worker->loaded = input;
    return true;
}

/* Makes the target what that setup makes of the source. */
static bool optimize(CheckWorker *worker, const Setup *setup, Error *error) {
    if (worker->setup == setup)
        return true;
    const char *path = worker->loaded->paths[SOURCE];
    Optimizer *optimizer = &worker->optimizer;
    if (!worker->plan->pipeline || !optimizer->version) {
        optimizer_close(optimizer);
        *optimizer = optimizer_with_setup(worker->plan->optimizer, setup);
    }
    optimizer->config = setup->config;
    worker->setup = NULL;
    worker->has_culprit = ANSWER_UNDECIDED;
    /* LLVM only warns of a processor that the file's target lacks. */
    if ((setup->config.cpu || setup->config.llc_arguments.count) &&
        !pipeline_check(optimizer, setup->pipeline, error))
        return FAIL(error, "%s: %s", path, error->message);
    Text input = settle_module(optimizer, setup->pipeline, &worker->contents, &worker->arena);
    if ((input.bytes != worker->contents.bytes || worker->setups.count > 1) &&
        !parse_side(worker, SOURCE, path, &input, error))
        return false;
    /* An older opt cannot read newer bitcode, but may read its text. */
    if (module_is_bitcode(&input) &&
        optimizer_run_text(optimizer, "verify", &input, TIMEOUT_FULL, &worker->arena).status != OPT_DONE)
        input = text_view(module_print(worker->modules[SOURCE], &worker->arena));
    module_free(worker->modules[TARGET]);
    worker->optimized = optimizer_run_to_module(optimizer, setup->pipeline, &input, TIMEOUT_FULL,
                                                &worker->arena, &worker->modules[TARGET]);
    worker->was_refused = worker->optimized.status == OPT_REJECTED;
    worker->setup = worker->was_refused ? NULL : setup;
    return worker->setup ||
           FAIL(error, "%s: not accepted by LLVM %s: %s", path, optimizer->version, worker->optimized.detail);
}

static bool is_pair_file(const CheckWorker *worker) {
    return !worker->setups.count && !worker->loaded->paths[TARGET];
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

/* The optimizer may specialise a function whose callers it knows, so that it is no longer right by itself. */
static bool is_checked_through_callers(const CheckWorker *worker, const char *name) {
    return !is_pair_file(worker) && module_is_internal(worker->modules[SOURCE], name) &&
           !module_takes_address(worker->modules[SOURCE], name);
}

static bool was_dropped(const CheckWorker *worker, const char *name) {
    const Module *target = worker->modules[TARGET];
    return !is_pair_file(worker) && target && module_may_drop(worker->modules[SOURCE], name) &&
           !module_defines(target, name) && !module_omits(target, name);
}

static void add_note(const CheckWorker *worker, const char *note, Text *reply) {
    helper_add_item(reply, REPLY_NOTE,
                    string_format(reply->arena, "note: %s: %s", worker->loaded->paths[SOURCE], note));
}

static bool was_asked_for(const CheckWorker *worker, const char *name) {
    const StringList *functions = &worker->plan->functions;
    for (size_t i = 0; i < functions->count; i++)
        if (strcmp(functions->items[i] + (functions->items[i][0] == '@'), name) == 0)
            return true;

    return !functions->count && !is_checked_through_callers(worker, name);
}

static bool choose_functions(const CheckWorker *worker, StringList *chosen, Error *error) {
    StringList names = module_functions(worker->modules[SOURCE], error->arena);
    const char *path = worker->loaded->paths[SOURCE];
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        const char *target = target_name(worker, name, error->arena);
        if (!target || !was_asked_for(worker, name))
            continue;
        const char *rest = is_pair_file(worker) ? name + strlen(worker->plan->names[SOURCE]) : "";
        if (!is_pair_file(worker) || module_defines(worker->modules[SOURCE], target))
            VEC_PUSH(error->arena, chosen, name);
        else if ((!*rest || *rest == '_') && !worker->loaded->in_directory)
            return FAIL(error, "%s: @%s has no @%s to be compared with", path, name, target);
    }
    if (chosen->count || worker->loaded->in_directory)
        return true;
    if (worker->plan->functions.count)
        return FAIL(error, "%s: nothing to check: no function is called %s", path,
                    worker->plan->functions.items[0]);
    return FAIL(
        error, "%s: nothing to check: %s", path,
        is_pair_file(worker)
            ? "it has no @src and @tgt, and no RUN line for opt or llc (to check what a pass does to it, give --passes)"
            : "it defines no external function");
}

static bool list_functions(CheckWorker *worker, Text *reply, Error *error) {
    for (size_t i = 0; i < worker->notes.count; i++)
        add_note(worker, worker->notes.items[i], reply);
    StringList names = {0};
    if (!choose_functions(worker, &names, error)) {
        worker->was_refused = worker->notes.count && !worker->setups.count; /* the passes of every RUN line */
        return false;
    }
    StringList all = module_functions(worker->modules[SOURCE], reply->arena);
    for (size_t i = 0; !worker->plan->functions.count && i < all.count; i++)
        if (is_checked_through_callers(worker, all.items[i]))
            add_note(worker,
                     string_format(reply->arena, "@%s is internal, so it is checked as part of its callers",
                                   all.items[i]),
                     reply);
    for (size_t setup = 0; !setup || setup < worker->setups.count; setup++) {
        if (worker->setups.count && !optimize(worker, &worker->setups.items[setup], error))
            return false;
        for (size_t i = 0; i < names.count; i++) {
            if (was_dropped(worker, names.items[i]))
                helper_add_item(
                    reply, REPLY_DROPPED,
                    string_format(
                        reply->arena,
                        "note: %s: @%s was dropped, as its linkage allows; it is checked as part of its callers",
                        worker->loaded->paths[SOURCE], names.items[i]));
            else
                helper_add_item(reply, REPLY_FUNCTION,
                                string_format(reply->arena, "%zu %s", setup, names.items[i]));
        }
    }
    return true;
}

/* Finds whether the bug needs undef, and the guilty pass. That works on our copy of the function, which may
 * not show what the whole file does. */
static void find_guilty_pass(CheckWorker *worker, IrCase *source, Verdict verdict, OracleOptions options,
                             CheckRecord *record, Arena *arena) {
    Triage triage = triage_new(&worker->optimizer, &worker->oracle);
    triage.rules = options;
    Finding finding = worker->setup && !record->reversed
                          ? triage_examine(&triage, (Subject){.ir = source}, worker->setup->pipeline,
                                           (JudgeOptions){.effort = options.effort}, arena)
                          : (Finding){0};
    if (finding.kind != FAILURE_MISCOMPILE) {
        record->needs_undef = undef_is_needed_by_pair(&worker->oracle, &verdict, options, arena);
        return;
    }
    Bug bug;
    investigate(&triage, finding, &(Investigation){.last_stage = STAGE_BLAME}, &bug,
                &(Error){.arena = arena});
    record->needs_undef = bug.finding.needs_undef;
    record->pass = bug.pass;
}

/* `pair` may be NULL. */
static const char *describe_bound(const Pair *pair) {
    if (pair && pair->has_loops)
        return "nothing is wrong within the loop bound (see --unroll)";
    return pair && pair->vscale ? "nothing is wrong for the values of vscale that were tried"
                                : "nothing is wrong in the runs that were followed";
}

static void check_in_steps(CheckWorker *worker, const IrCase *source, const IrCase *target,
                           OracleOptions options, Verdict *verdict, CheckRecord *record, Arena *arena) {
    options.may_end_process = true;
    record->steps = steps_check(&worker->optimizer, &worker->oracle, worker->setup->pipeline, source, target,
                                options, arena);
    if (steps_verdict(record->steps) != VERDICT_UNKNOWN)
        *verdict = (Verdict){.kind = steps_verdict(record->steps), .method = METHOD_SOLVE};
}

/* The file's name comes from what it holds, so no other pair is overwritten. */
static void keep_pair(const CheckPlan *plan, const IrCase *source, const IrCase *target, unsigned release,
                      CheckRecord *record, Arena *arena) {
    if (!plan->shows_pairs && !plan->pair_directory)
        return;
    const char *pair = ir_print_pair(source, target, release, arena);
    record->pair = plan->shows_pairs ? pair : NULL;
    if (!plan->pair_directory)
        return;
    Error error = {.arena = arena};
    const char *path =
        string_format(arena, "%s/%s.ll", plan->pair_directory, signature_id(record->function, pair, arena));
    record->saved_pair = file_write(path, pair, &error) ? path : NULL;
    record->warning = error.message;
}

/* The optimizer gets the case without its hints, and the judges withdraw what an option allows. */
static bool may_come_of_reordering(CheckWorker *worker, IrCase *source, OracleOptions options, Arena *arena) {
    const char *pipeline = worker->setup ? worker->setup->pipeline : NULL;
    Subject subject = {.ir = source};
    if (!reordering_can_matter(subject) ||
        !((pipeline && reordering_is_allowed_by_option(&worker->optimizer, pipeline)) ||
          reordering_is_hinted(module_print(worker->modules[SOURCE], arena))))
        return false;
    if (!pipeline)
        return true;
    Triage triage = triage_new(&worker->optimizer, &worker->oracle);
    triage.rules = options;
    return triage_examine(&triage, subject_copy(subject, arena), pipeline,
                          (JudgeOptions){.effort = options.effort}, arena)
               .kind != FAILURE_MISCOMPILE;
}

static void check_cases(CheckWorker *worker, IrCase *source, IrCase *target, CheckRecord *record,
                        Arena *arena) {
    OracleOptions options = worker->plan->options;
    if (!options.release)
        options.release = worker->setup ? worker->optimizer.release : worker->plan->pair_release;
    keep_pair(worker->plan, source, target, options.release, record, arena);
    options.may_end_process = true;
    Verdict verdict = oracle_check(&worker->oracle, record->reversed ? target : source,
                                   record->reversed ? source : target, &options, arena);
    options.may_end_process = false; /* from here on there is a verdict to lose */
    record->is_unchanged = worker->setup && verdict.method == METHOD_IDENTICAL;
    if (verdict.kind >= VERDICT_UNKNOWN && worker->setup && !record->reversed &&
        options.effort == EFFORT_DECIDE && oracle_supports(source, &(Error){.arena = arena}))
        check_in_steps(worker, source, target, options, &verdict, record, arena);
    if (verdict.kind == VERDICT_INCORRECT && !record->reversed &&
        may_come_of_reordering(worker, source, options, arena))
        verdict = (Verdict){VERDICT_UNKNOWN, verdict.method, .note = reordering_note};
    record->outcome = verdict.kind;
    record->method = verdict.method;
    record->note = verdict.kind == VERDICT_BOUNDED ? describe_bound(verdict.pair) : verdict.note;
    if (verdict.always_undefined)
        record->warning = "the source is always undefined, so any target would be correct";
    if (verdict.internal_error)
        record->warning = "the evaluator and the solver disagree, which is a bug in ubcheck";
    if (verdict.kind != VERDICT_INCORRECT)
        return;
    Explanation explanation = oracle_explain(&worker->oracle, &verdict, &options, arena);
    record->explanation = ARENA_COPY(arena, Explanation, &explanation, 1);
    record->reason = verdict.witness.mismatch.reason;
    find_guilty_pass(worker, source, verdict, options, record, arena);
}

/* Code is only tested, so it is at best bounded. It is incorrect only if a program of its own shows that. */
static void check_compiled(CheckWorker *worker, IrCase *source, CheckRecord *record, Arena *arena) {
    Triage triage = triage_new(&worker->optimizer, &worker->oracle);
    ir_entry(source)->internal = false;
    Finding finding =
        triage_examine(&triage, (Subject){.ir = source}, worker->setup->pipeline, (JudgeOptions){0}, arena);
    record->outcome = finding.kind ? OUTCOME_OPT_FAILED : finding.verdict.kind;
    record->note = finding.verdict.note;
    if (finding.kind != FAILURE_MISCOMPILE)
        return;
    if (!judge_confirms(&triage, &finding, arena)) {
        record->outcome = VERDICT_UNKNOWN;
        record->note = "the compiled code looked wrong, but a program of its own did not confirm that";
        return;
    }
    record->outcome = VERDICT_INCORRECT;
    record->method = METHOD_EVALUATE;
    record->note = NULL;
    record->execution = finding.result.execution;
    record->reason = execution_reason(record->execution);
    record->warning = finding.control ? "the code was run under an emulator" : NULL;
}

/* OPT_UNSUPPORTED if the function cannot be taken out of its file. */
static OptResult optimize_alone(CheckWorker *worker, const char *name, IrCase **source, Arena *arena) {
    *source = module_import(worker->modules[SOURCE], name, "", arena, &(Error){.arena = arena});
    if (!*source)
        return (OptResult){.status = OPT_UNSUPPORTED};
    ir_entry(*source)->internal = false;
    return *batch_optimize(&worker->optimizer, worker->setup->pipeline, (IrCases){source, 1, 1}, TIMEOUT_FULL,
                           arena);
}

static bool has_culprit(CheckWorker *worker, Arena *arena) {
    StringList names = {0};
    choose_functions(worker, &names, &(Error){.arena = arena});
    for (size_t i = 0; i < names.count && worker->has_culprit == ANSWER_UNDECIDED; i++)
        if (opt_status_is_failure(optimize_alone(worker, names.items[i], &(IrCase *){0}, arena).status))
            worker->has_culprit = ANSWER_YES;
    worker->has_culprit = worker->has_culprit == ANSWER_YES ? ANSWER_YES : ANSWER_NO;
    return worker->has_culprit == ANSWER_YES;
}

/* The optimizer has failed on the file. If that is one function's doing, each of the others is checked alone.
 * Otherwise the failure is that of them all. */
static void check_in_failed_file(CheckWorker *worker, CheckRecord *record, Arena *arena) {
    IrCase *source = NULL;
    bool has_others = module_functions(worker->modules[SOURCE], arena).count > 1;
    OptResult alone =
        has_others ? optimize_alone(worker, record->function, &source, arena) : worker->optimized;
    record->outcome = OUTCOME_OPT_FAILED;
    record->note = opt_status_is_failure(alone.status) ? alone.detail : worker->optimized.detail;
    if (alone.status != OPT_DONE || !has_culprit(worker, arena))
        return;
    if (pipeline_is_llc(worker->setup->pipeline))
        check_compiled(worker, source, record, arena);
    else
        check_cases(worker, source, alone.target, record, arena);
    record->warning = record->warning
                          ? record->warning
                          : "it was checked alone, since another function makes the whole file fail";
}

static void check_function(CheckWorker *worker, CheckRecord *record, Arena *arena) {
    record->pipeline = worker->setup && !worker->plan->pipeline ? worker->setup->pipeline : NULL;
    if (worker->setup && opt_status_is_failure(worker->optimized.status)) {
        check_in_failed_file(worker, record, arena);
        return;
    }
    if (worker->setup && worker->optimized.status != OPT_DONE) {
        record->outcome = VERDICT_UNSUPPORTED;
        record->note = worker->optimized.detail;
        return;
    }
    Error error = {.arena = arena};
    IrCase *source = module_import(worker->modules[SOURCE], record->function, "", arena, &error);
    if (source && worker->setup && pipeline_is_llc(worker->setup->pipeline)) {
        check_compiled(worker, source, record, arena);
        return;
    }
    IrCase *target = source ? module_import(worker->modules[is_pair_file(worker) ? SOURCE : TARGET],
                                            target_name(worker, record->function, arena), "", arena, &error)
                            : NULL;
    record->outcome = VERDICT_UNSUPPORTED;
    record->note = error.message;
    if (target)
        check_cases(worker, source, target, record, arena);
}

static bool perform(CheckWorker *worker, CheckTask task, const char *function, Text *reply, Error *error) {
    const CheckInput *input = &worker->plan->inputs.items[task.input];
    if (!load(worker, input, error))
        return false;
    if (!*function)
        return list_functions(worker, reply, error);
    if (task.setup < worker->setups.count && !optimize(worker, &worker->setups.items[task.setup], error))
        return false;
    CheckRecord record = {.file = input->paths[SOURCE], .function = function, .reversed = task.reversed};
    check_function(worker, &record, reply->arena);
    check_add_record(worker->plan, &record, reply);
    return true;
}

void check_worker_serve(void *state, const Text *request, Text *reply) {
    CheckTask task;
    memcpy(&task, request->bytes, sizeof task);
    Error error = {.arena = reply->arena};
    CheckWorker *worker = state;
    worker->was_refused = false;
    if (!perform(worker, task, request->bytes + sizeof task, reply, &error))
        helper_add_item(reply, worker->was_refused ? REPLY_REFUSAL : REPLY_ERROR, error.message);
}
