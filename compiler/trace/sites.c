/* Each site has a probe that fires once. To tell which case reached it, another probe stays on LLVM's pass
 * gate. */
#include "compiler/trace/sites.h"

#include "base/file.h"
#include "base/hash.h"
#include "compiler/pipeline/llc.h"
#include "compiler/run/current_case.h"
#include "compiler/trace/names.h"
#include "compiler/trace/recording.h"
#include "compiler/trace/tracee.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SECONDS = 20 };
/* A site that is reached so often on behalf of other callers is given up for the run. */
enum { MOST_STRAYS = 6 };

static void add_image(Survey *survey, const char *path, const Map *index) {
    SymbolTable *table = symbols_read(path, index, survey->arena);
    for (size_t i = 0; table && i < table->functions.count; i++)
        if (symbol_is(&table->functions.items[i], NAMES_PASS_GATE, survey->arena)) {
            survey->gate_file = table->path;
            survey->gate_offset = table->functions.items[i].address - table->first_address;
        }
    int descriptor = table && !table->is_stripped ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    struct stat about;
    if (descriptor < 0)
        return;
    const uint8_t *file = fstat(descriptor, &about) == 0
                              ? mmap(NULL, (size_t)about.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0)
                              : MAP_FAILED;
    close(descriptor);
    if (file != MAP_FAILED)
        VEC_PUSH(survey->arena, &survey->images, (Image){table, file});
}

bool survey_open(Survey *survey, const Optimizer *optimizer, Error *error) {
    *survey = (Survey){.arena = error->arena};
    Tracer tracer = {0};
    const Pipeline *pipeline =
        pipeline_parse(optimizer->config.llc ? "llc -O0 -mtriple=x86_64" : "verify", error->arena);
    bool is_chosen = tracer_choose(&tracer, optimizer, pipeline, &survey->optimizer, error);
    tracer_free(&tracer);
    Tracee tracee;
    StringList command = optimizer_command(&survey->optimizer, pipeline, error->arena);
    if (!is_chosen ||
        !tracee_start(&tracee, &command, &(Text){0}, (ProcessLimits){.seconds = SECONDS}, error))
        return false;
    TraceeMappings mappings = tracee_mappings(&tracee);
    tracee_finish(&tracee);
    Map index = symbols_read_index(error->arena);
    for (size_t i = 0; i < mappings.count; i++)
        add_image(survey, mappings.items[i].path, &index);
    return survey->images.count ||
           FAIL(error, "%s has no symbols", file_base_name(optimizer_tested_program(optimizer)));
}

const uint8_t *survey_bytes(const Image *image, const Symbol *function) {
    for (size_t i = 0; i < image->table->segments.count; i++) {
        FileSegment segment = image->table->segments.items[i];
        uint64_t offset = function->address - segment.address;
        if (offset < segment.size && function->size <= segment.size - offset)
            return image->file + segment.offset + offset;
    }
    return NULL;
}

CodeSteps survey_decode(Survey *survey, const Image *image, const Symbol *function, Arena *arena) {
    const uint8_t *bytes = survey_bytes(image, function);
    return code_decode(bytes, bytes ? function->size : 0, function->address, &survey->disassembler, arena);
}

bool survey_may_call(const Image *image, const Symbol *function, const Map *addresses) {
    enum { CALL = 0xe8, JUMP = 0xe9, LENGTH = 5 };
    const uint8_t *bytes = survey_bytes(image, function);
    for (size_t at = 0; bytes && at + LENGTH <= function->size; at++) {
        if (bytes[at] != CALL && bytes[at] != JUMP)
            continue;
        int32_t distance = 0;
        memcpy(&distance, bytes + at + 1, sizeof distance);
        if (map_get(addresses, function->address + at + LENGTH + (uint64_t)distance))
            return true;
    }
    return false;
}

Map survey_files_of_passes(const Survey *survey) {
    Map files = {0};
    for (const Image *image = survey->images.items; image < survey->images.items + survey->images.count;
         image++) {
        for (size_t i = 0; i < image->table->functions.count; i++) {
            Symbol *symbol = &image->table->functions.items[i];
            if (!symbol->file || symbol->file_is_guessed || map_get(&files, hash_string(symbol->file)))
                continue;
            Role role = role_of(image->table, symbol, survey->arena);
            if (role == ROLE_PASS || role == ROLE_REWRITER)
                map_put(&files, survey->arena, hash_string(symbol->file), symbol);
        }
    }
    return files;
}

static int compare_sites(const void *one, const void *other) {
    const Site *first = one;
    const Site *second = other;
    if (first->image != second->image)
        return first->image < second->image ? -1 : 1;
    if (first->address != second->address)
        return first->address < second->address ? -1 : 1;
    return (first->distance > second->distance) - (first->distance < second->distance);
}

void sites_sort(Sites *sites) {
    if (sites->count)
        qsort(sites->items, sites->count, sizeof(Site), compare_sites);
    size_t kept = 0;
    for (size_t i = 0; i < sites->count; i++)
        if (!kept || sites->items[i].address != sites->items[kept - 1].address ||
            sites->items[i].image != sites->items[kept - 1].image)
            sites->items[kept++] = sites->items[i];
    sites->count = kept;
}

static void arm_sites(const SiteWatch *watch, Tracee *tracee) {
    TraceeMappings mappings = tracee_mappings(tracee);
    for (const TraceeMapping *mapping = mappings.items; mapping < mappings.items + mappings.count;
         mapping++) {
        TraceePoints points = {0};
        const Image *image = NULL;
        bool is_mapped = false;
        for (size_t i = 0; i < watch->sites.count; i++) {
            Site *site = &watch->sites.items[i];
            if (!image || site->image != image) {
                image = site->image;
                is_mapped = strcmp(image->table->path, mapping->path) == 0;
            }
            TraceePoint point = {site->address + mapping->start - image->table->first_address, site,
                                 .probe = {.kind = site->caller ? PROBE_EACH_TIME : PROBE_ONCE}};
            if (is_mapped && !watch->is_seen[i])
                VEC_PUSH(tracee->arena, &points, ARENA_COPY(tracee->arena, TraceePoint, &point, 1));
        }
        tracee_set_probes(tracee, points);
    }
}

/* The gate is a virtual function, so it is never inlined, and even a stripped library exports it. */
static void probe_pass_gate(const Survey *survey, Tracee *tracee) {
    TraceeMappings mappings = tracee_mappings(tracee);
    for (const TraceeMapping *mapping = mappings.items; mapping < mappings.items + mappings.count;
         mapping++) {
        if (!survey->gate_file || strcmp(mapping->path, survey->gate_file) != 0)
            continue;
        TraceePoint *point = ARENA_NEW(tracee->arena, TraceePoint, 1);
        *point = (TraceePoint){mapping->start + survey->gate_offset, .probe = {.kind = PROBE_EACH_TIME}};
        tracee_set_probes(tracee, (TraceePoints){&point, 1, 1});
    }
}

/* Its arguments are the gate, the name of the pass, and the words for what that runs on. */
static size_t case_at_gate(const Tracee *tracee, TraceeStop stop) {
    char words[256];
    size_t length = stop.arguments[4] < sizeof words ? stop.arguments[4] : sizeof words;
    return (size_t)(tracee_read_bytes(tracee, stop.arguments[3], words, length)
                        ? current_case_in(words, length)
                        : 0) -
           1;
}

/* Is there a return address into the site's caller near the top of the stack? */
static bool is_within_caller(const Tracee *tracee, const Site *site, TraceeStop stop) {
    enum { WORDS = 48 };
    uint64_t words[WORDS] = {0};
    uint64_t start = site->caller->address + stop.point->address - site->address;
    tracee_read_bytes(tracee, stop.stack, words, sizeof words);
    for (size_t i = 0; i < WORDS; i++)
        if (words[i] - start - 1 < site->caller->size)
            return true;
    return false;
}

static StringList command_of(const SiteWatch *watch, const Pipeline *pipeline, Arena *arena) {
    StringList command = optimizer_command(watch->optimizer, pipeline, arena);
    if (pipeline->tool->writes_ir) {
        VEC_PUSH(arena, &command, "-disable-output");
        VEC_PUSH(arena, &command, "-disable-verify");
    }
    if (watch->names_entries) /* this turns the gate on, and lets every pass through */
        VEC_PUSH(arena, &command, "-opt-bisect-limit=-1");
    return command;
}

bool sites_watch(const SiteWatch *watch, const Pipeline *pipeline, const Text *module, SiteHits *hits,
                 Error *error) {
    Arena *arena = error->arena;
    StringList command = command_of(watch, pipeline, arena);
    Tracee tracee;
    *hits = (SiteHits){0};
    if (!tracee_start(&tracee, &command, module, (ProcessLimits){.seconds = watch->optimizer->config.seconds},
                      error))
        return false;
    arm_sites(watch, &tracee);
    if (watch->names_entries)
        probe_pass_gate(watch->survey, &tracee);
    uint8_t *strays = ARENA_NEW(arena, uint8_t, watch->sites.count);
    size_t entry = SIZE_MAX;
    for (TraceeStop stop = tracee_run(&tracee); stop.point; stop = tracee_enter(&tracee, stop.point)) {
        const Site *site = stop.point->owner;
        if (!site) {
            entry = case_at_gate(&tracee, stop);
            continue;
        }
        size_t index = (size_t)(site - watch->sites.items);
        bool counts = !site->caller || is_within_caller(&tracee, site, stop);
        if (counts)
            VEC_PUSH(arena, hits, (SiteHit){index, entry});
        if (counts || ++strays[index] == MOST_STRAYS)
            tracee_remove_probe(&tracee, stop.point);
    }
    tracee_finish(&tracee);
    return true;
}
