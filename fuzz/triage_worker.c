/* The triage worker. One bug is often hit hundreds of times, and only reducing a failure tells for sure which
 * bug it is. So failures are ranked: one that lacks an operation of every known bug's reduced case must be
 * new, and goes first. The others, and the solver's suspects, get a share of the time, those like rare bugs
 * first. */
#include "base/clock.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/map.h"
#include "fuzz/shared.h"
#include "ir/edit.h"
#include "ir/module.h"
#include "opt/pipeline.h"

#include <stdio.h>
#include <unistd.h>

enum { REDUCE_SECONDS = 20, ITEM_SECONDS = 180, SUSPECT_RANK = 3 };

static const double share_of_time = 0.3;

typedef struct {
    const char *id, *pass;
    OpSet operations;
    uint64_t hits;
} KnownBug;

/* What is remembered of an item, so that it is read only once. */
typedef struct {
    QueuedKind kind;
    const char *name, *pass; /* NULL if the pipeline has many */
    OpSet operations;
    size_t size;
    uint64_t rank; /* 0 if it must be new */
} Summary;

typedef struct {
    const Campaign *campaign;
    Shared *shared;
    Berth *berth;
    Triage triage;
    Arena lasting, scratch, listings[2];
    unsigned turn;
    VEC(KnownBug) known;
    Map summaries; /* by the hash of the name */
    const char *queue, *bugs;
} TriageWorker;

static void remember(TriageWorker *worker, const char *id, const char *pass, const IrCase *reduced,
                     uint64_t hits) {
    for (size_t i = 0; i < worker->known.count; i++) {
        if (strcmp(worker->known.items[i].id, id) == 0) {
            worker->known.items[i].hits += hits;
            return;
        }
    }
    VEC_PUSH(&worker->lasting, &worker->known,
             (KnownBug){arena_string(&worker->lasting, id), arena_string(&worker->lasting, pass),
                        triage_operations(reduced), hits});
}

static void recall_bugs(TriageWorker *worker) {
    Error error = {.arena = &worker->scratch};
    BugRecords records;
    if (!corpus_read(worker->bugs, &records, &error))
        shared_fail(worker->shared, error.message);
    for (size_t i = 0; i < records.count; i++) {
        QueueItem item = {
            .name = string_format(error.arena, "%s/%s/reduced.ll", worker->bugs, records.items[i].id),
            .text = {.arena = error.arena}};
        IrCases cases =
            file_read(item.name, &item.text, &error) ? queue_cases(&item, error.arena) : (IrCases){0};
        if (cases.count)
            remember(worker, records.items[i].id, records.items[i].pass, cases.items[0],
                     records.items[i].hits);
    }
}

static Summary summarise(TriageWorker *worker, const char *name) {
    Error error = {.arena = &worker->scratch};
    QueueItem item;
    if (!queue_read(worker->campaign, name, &item, &error))
        return (Summary){0};
    IrCases cases = item.kind == QUEUED_BATCH ? (IrCases){0} : queue_cases(&item, error.arena);
    bool single = !strchr(item.pipeline, ',') && !strstr(item.pipeline, "<O");
    Summary summary = {item.kind, name, single ? pipeline_pass_name(item.pipeline, error.arena) : NULL,
                       .size = item.text.length};
    if (cases.count)
        summary.operations = triage_operations(cases.items[0]);
    return summary;
}

static uint64_t rank_of(const TriageWorker *worker, const Summary *summary) {
    uint64_t rank = summary->kind == QUEUED_SUSPECT ? SUSPECT_RANK : 0;
    if (summary->kind == QUEUED_BATCH) /* finding its guilty case is dear, and it is seldom a new one */
        return worker->shared->batches_replayed;
    for (size_t i = 0; i < worker->known.count; i++) {
        const KnownBug *bug = &worker->known.items[i];
        if ((!summary->pass || strcmp(summary->pass, bug->pass) == 0) &&
            op_set_includes(&summary->operations, &bug->operations))
            rank += bug->hits;
    }
    return rank;
}

static bool comes_before(const Summary *one, const Summary *other) {
    return one->rank != other->rank ? one->rank < other->rank : one->size < other->size;
}

/* Reads the queue, drops its least promising failures if it is over its limit, and returns the best item, or
 * NULL. */
static const Summary *survey(TriageWorker *worker) {
    Arena *arena = &worker->listings[worker->turn = !worker->turn];
    arena_reset(arena);
    Error error = {.arena = arena};
    StringList names;
    if (!file_list(worker->queue, arena, &names, &error))
        shared_fail(worker->shared, error.message);
    Map summaries = {0};
    VEC(Summary *) failures = {0};
    const Summary *best = NULL;
    uint64_t suspects = 0;
    for (size_t i = 0; i < names.count; i++) {
        const Summary *old = map_get(&worker->summaries, hash_string(names.items[i]));
        Summary fresh = old ? *old : summarise(worker, names.items[i]);
        Summary *summary = ARENA_COPY(arena, Summary, &fresh, 1);
        summary->name = fresh.name ? names.items[i] : NULL;
        summary->pass = arena_string(arena, fresh.pass);
        summary->rank = rank_of(worker, summary);
        map_put(&summaries, arena, hash_string(names.items[i]), summary);
        if (summary->name && summary->kind != QUEUED_SUSPECT)
            VEC_PUSH(arena, &failures, summary);
        suspects += summary->kind == QUEUED_SUSPECT;
        best = summary->name && (!best || comes_before(summary, best)) ? summary : best;
    }
    for (; failures.count > QUEUE_LIMIT; worker->shared->discarded++) {
        size_t worst = 0;
        for (size_t i = 1; i < failures.count; i++)
            worst = comes_before(failures.items[worst], failures.items[i]) ? i : worst;
        unlink(file_join(arena, worker->queue, failures.items[worst]->name));
        failures.items[worst] = failures.items[--failures.count];
    }
    worker->summaries = summaries;
    worker->shared->queued = failures.count;
    worker->shared->suspects = suspects;
    return best;
}

static void record_failure(TriageWorker *worker, const QueueItem *item, Finding finding, uint64_t number) {
    Error error = {.arena = &worker->scratch};
    Triage triage = worker->triage;
    IrCase *original = ir_copy(finding.source, error.arena);
    Reduced reduced = finding.kind ? reduce_finding(&triage, finding,
                                                    (ReduceOptions){.seconds = REDUCE_SECONDS}, error.arena)
                                   : (Reduced){0};
    Bug bug;
    if (!finding.kind || !bug_confirm(&triage, &reduced, &bug, error.arena)) {
        worker->shared->unconfirmed++;
        return;
    }
    ir_name_canonically(original);
    bug.original = bug_case_file(triage.optimizer, item->pipeline, original, error.arena);
    bug.tool = "ubfuzz";
    bug.from_seed = true;
    bug.seed = item->seed;
    bug.case_number = number;
    if (!file_exists(file_join(error.arena, worker->bugs, bug.id)))
        bug_try_releases(&bug, optimizers_installed(error.arena), triage.oracle, error.arena);
    bool is_new = false;
    if (!corpus_add(worker->bugs, &bug, &is_new, &error))
        shared_fail(worker->shared, error.message);
    remember(worker, bug.id, bug.pass, bug.finding.source, 1);
    worker->shared->bugs += is_new;
    worker->shared->hits++;
}

/* While it is worked on, the item has a hidden name. If it kills us, the supervisor sets it aside. */
static void process(TriageWorker *worker, const char *name) {
    Error error = {.arena = &worker->scratch};
    QueueItem item;
    const char *claimed = string_format(error.arena, "%s/%s%s", worker->queue, QUEUE_CLAIMED, name);
    if (!queue_read(worker->campaign, name, &item, &error) ||
        rename(file_join(error.arena, worker->queue, name), claimed) != 0)
        return;
    worker->berth->deadline =
        clock_now() + (double)ITEM_SECONDS + (20 * worker->triage.optimizer->config.seconds);
    worker->shared->batches_replayed += item.kind == QUEUED_BATCH;
    item.pipeline = pipeline_normalise(item.pipeline, worker->triage.optimizer->release, error.arena);
    IrCases cases = queue_cases(&item, error.arena);
    const OptResult *results =
        cases.count ? optimizer_run_cases(worker->triage.optimizer, item.pipeline, cases, error.arena) : NULL;
    for (size_t i = 0; results && i < cases.count; i++) {
        Triage triage = worker->triage;
        triage.options.effort = item.kind == QUEUED_FAILURE ? EFFORT_DECIDE : EFFORT_REFUTE;
        Finding finding = triage_judge(&triage, cases.items[i], item.pipeline, results[i], error.arena);
        worker->shared->failures += finding.kind != FAILURE_NONE && item.kind != QUEUED_FAILURE;
        if (finding.kind != FAILURE_NONE)
            record_failure(worker, &item, finding, item.first_case + i);
        else
            worker->shared->unconfirmed += item.kind == QUEUED_FAILURE;
    }
    worker->berth->deadline = 0;
    unlink(claimed);
}

void triage_worker_main(const Campaign *campaign, Shared *shared, Berth *berth) {
    Oracle oracle = {0};
    TriageWorker worker = {campaign, shared, berth,
                           .triage = triage_new(campaign->optimizer, &oracle, EFFORT_REFUTE)};
    worker.queue = queue_directory(campaign, &worker.lasting);
    worker.bugs = file_join(&worker.lasting, campaign->directory, "bugs");
    recall_bugs(&worker);
    double start = clock_now();
    for (double spent = 0;; arena_reset(&worker.scratch)) {
        bool finishing = shared->finishing;
        const Summary *best = survey(&worker);
        double now = clock_now();
        if (best && (!best->rank || spent < 1 + (share_of_time * campaign->jobs * (now - start)))) {
            process(&worker, best->name);
            spent += best->rank ? clock_now() - now : 0;
        } else if (finishing) {
            optimizer_close(campaign->optimizer);
            _exit(0);
        } else {
            clock_sleep(0.1);
        }
        berth->cpu_seconds = process_cpu_seconds();
    }
}
