/* Going through the corpus's directory: for the entries whose neighbours have not been tried, for one to make
 * room, and for those to learn from. */
#include "base/clock.h"
#include "base/file.h"
#include "compiler/cases.h"
#include "fuzz/worker/worker.h"
#include "gen/grammar.h"

#include <sys/stat.h>
#include <unistd.h>

enum { LARGEST_TO_VARY = 12, EVICTION_DRAWS = 8, RECALLED = 512 };

/* A listing takes a while, so it may be a little out of date. */
static StringList entry_names(Worker *worker) {
    static const double seconds_for_an_entry = 2e-4;
    CorpusListing *listing = &worker->listing;
    if (clock_now() > listing->time + (seconds_for_an_entry * (double)listing->names.count)) {
        arena_reset(&listing->arena);
        file_list(worker->context->corpus, &listing->arena, &listing->names,
                  &(Error){.arena = &listing->arena});
        listing->time = clock_now();
        listing->is_all_varied = false;
    }
    return listing->names;
}

/* Empty if it has gone. */
static Text read_entry(const Worker *worker, const char *name, Arena *arena) {
    Text file = {.arena = arena};
    file_read(file_join(arena, worker->context->corpus, name), &file, &(Error){.arena = arena});
    return file;
}

/* The first entry sets the batch's workload and pipeline. False if the neighbours are more than `most`. */
static bool add_neighbours(Worker *worker, Batch *batch, const char *name, size_t most) {
    const Campaign *campaign = worker->context->campaign;
    Arena *arena = &worker->batch_arena;
    Text file = read_entry(worker, name, arena);
    const Pipeline *pipeline = entry_header(text_string(&file), arena).pipeline;
    size_t workload = campaign_workload_with(campaign, pipeline);
    if (workload == campaign->workloads.count) /* it waits for a run that has its pipeline */
        return true;
    const IrCase *parent = module_count_instructions(text_string(&file)) <= LARGEST_TO_VARY
                               ? parents_read(worker, text_string(&file))
                               : NULL;
    Mutator mutator = {worker->grammar, worker_workload(worker, workload)->profile,
                       .release = campaign_release(campaign)};
    IrCases neighbours = parent ? gen_neighbours(&mutator, parent, arena) : (IrCases){0};
    if (neighbours.count > most)
        return false;
    if (!varied_add(worker->context->varied, name))
        return true;
    if (neighbours.count && !batch->cases.count) {
        batch->plan.workload = workload;
        batch->pipeline = workload_may_give(worker_workload(worker, workload), pipeline, arena)
                              ? pipeline
                              : worker_workload(worker, workload)->pipeline;
    }
    for (size_t i = 0; i < neighbours.count; i++)
        VEC_PUSH(arena, &batch->cases, neighbours.items[i]);
    return true;
}

void corpus_add_neighbours(Worker *worker, Batch *batch, size_t wanted, Rng *rng) {
    enum { MOST_READ = 256 };
    StringList names = entry_names(worker);
    const char *prefix = "";
    size_t read = 0;
    size_t first = names.count ? rng_below(rng, names.count) : 0;
    for (size_t i = 0;
         i < names.count && !worker->listing.is_all_varied && batch->cases.count < wanted && read < MOST_READ;
         i++) {
        const char *name = names.items[(first + i) % names.count];
        if (!string_starts_with(name, prefix))
            break;
        if (varied_has(worker->context->varied, name))
            continue;
        read++;
        /* A batch can outgrow its numbers only if there is no count to reach. */
        if (!add_neighbours(worker, batch, name,
                            worker->context->campaign->count ? wanted - batch->cases.count : SIZE_MAX))
            break;
        prefix = batch->cases.count ? entry_name_prefix(name, &worker->batch_arena) : "";
    }
    worker->listing.is_all_varied = !read;
}

bool corpus_evict(Worker *worker, Rng *rng) {
    StringList names = entry_names(worker);
    const char *largest = NULL;
    off_t most_bytes = 0;
    for (unsigned draws = 0; names.count && draws < EVICTION_DRAWS; draws++) {
        const char *name = names.items[rng_below(rng, names.count)];
        const char *path = file_join(&worker->batch_arena, worker->context->corpus, name);
        struct stat status;
        if (entry_is_name(name) && stat(path, &status) == 0 && status.st_size > most_bytes) {
            largest = path;
            most_bytes = status.st_size;
        }
    }
    if (!largest || unlink(largest) != 0)
        return false;
    worker->context->figures->corpus--;
    return true;
}

void corpus_teach_grammar(Worker *worker) {
    StringList names = entry_names(worker);
    Rng rng = {worker->context->backlog->next_case};
    for (size_t i = 0; i < RECALLED && i < names.count; i++, arena_reset(&worker->batch_arena)) {
        Text file = read_entry(worker, names.items[rng_below(&rng, names.count)], &worker->batch_arena);
        const IrCase *subject = parents_read(worker, text_string(&file));
        if (subject)
            gen_learn(worker->grammar, subject);
    }
}
