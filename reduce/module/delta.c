/* Delta debugging, with each kind of cut in turn: at all its places at once, then at half of them, and so on.
 * A cut is kept only if the module gets lighter, so this ends. */
#include "reduce/module/delta.h"

#include "base/clock.h"
#include "base/hash.h"
#include "base/helper.h"
#include "base/map.h"

enum { FEW_PLACES = 12 };

static const double seconds_for_a_cut = 5, seconds_per_megabyte = 10;

typedef struct {
    const ModuleTest *test;
    Helper helper; /* the fault that is being reduced may strike in our own LLVM too */
    Text best;
    uint64_t weight;
    Map rejected; /* by hash */
    Arena *arena;
    Arena scratch;
} Cutter;

typedef struct {
    unsigned kind;
    size_t first, end;
} CutRequest;

/* Both the request and the reply are their struct, followed by the module. */
static void serve_cut(void *state, const Text *request, Text *reply) {
    (void)state;
    CutRequest asked;
    memcpy(&asked, request->bytes, sizeof asked);
    Text module = {.bytes = request->bytes + sizeof asked, .length = request->length - sizeof asked};
    CutResult result = module_cut(&module, asked.kind, asked.first, asked.end, reply->arena);
    text_add_bytes(reply, &result, sizeof result);
    text_add(reply, result.text ? result.text : "");
}

/* If the cut crashes, `places` is kept as given. */
static CutResult cut_best(Cutter *cutter, CutRequest asked, size_t places) {
    Text request = {.arena = &cutter->scratch};
    text_add_bytes(&request, &asked, sizeof asked);
    text_add_bytes(&request, cutter->best.bytes, cutter->best.length);
    double seconds = seconds_for_a_cut + (seconds_per_megabyte * (double)request.length / 1e6);
    CutResult result = {.places = places};
    ProcessResult answer;
    if (!helper_send(&cutter->helper, &request, seconds, &(Error){.arena = &cutter->scratch}))
        return result;
    helper_receive(&cutter->helper, &cutter->scratch, &answer);
    if (process_succeeded(&answer)) {
        memcpy(&result, answer.output.bytes, sizeof result);
        result.text = result.text ? answer.output.bytes + sizeof result : NULL;
    }
    return result;
}

static void keep(Cutter *cutter, const CutResult *result) {
    text_clear(&cutter->best);
    text_add(&cutter->best, result->text);
    cutter->weight = result->weight;
    cutter->test->progress(cutter->test->state, result->text);
}

static bool is_worth_trying(const Cutter *cutter, unsigned kind, const CutResult *result) {
    if (!result->text || map_get(&cutter->rejected, hash_string(result->text)))
        return false;
    return cut_depth(kind) == CUT_COSMETIC ? strcmp(result->text, text_string(&cutter->best)) != 0
                                           : result->weight < cutter->weight;
}

/* Tries the next few runs of places, from `*first` on, as if each before it had failed. Leaves `*first` at
 * the one that was kept, whose places the following ones now have; or else after them all. */
static bool try_next_runs(Cutter *cutter, unsigned kind, size_t run, size_t *first, size_t *places) {
    const ModuleTest *test = cutter->test;
    arena_reset(&cutter->scratch);
    CutResult *results = ARENA_NEW(&cutter->scratch, CutResult, test->width);
    Text *modules = ARENA_NEW(&cutter->scratch, Text, test->width);
    size_t *starts = ARENA_NEW(&cutter->scratch, size_t, test->width);
    size_t count = 0;
    for (; count < test->width && *first < *places && clock_now() < test->deadline; *first += run) {
        results[count] = cut_best(cutter, (CutRequest){kind, *first, *first + run}, *places);
        *places = results[count].places;
        if (is_worth_trying(cutter, kind, &results[count])) {
            modules[count] =
                (Text){.bytes = (char *)results[count].text, .length = strlen(results[count].text)};
            starts[count++] = *first;
        }
    }
    size_t kept = count ? test->first_interesting(test->state, modules, count) : 0;
    for (size_t i = 0; i < kept; i++)
        map_put(&cutter->rejected, cutter->arena, hash_string(results[i].text), cutter);
    if (kept == count)
        return false;
    keep(cutter, &results[kept]);
    *first = starts[kept];
    return true;
}

/* After the first round most of what is left is needed, so a few places are tried one by one. */
static bool cut_all_that_can_go(Cutter *cutter, unsigned kind, bool first_round) {
    bool improved = false;
    size_t places = cut_best(cutter, (CutRequest){kind, 0, 0}, 0).places;
    for (size_t run = first_round || places > FEW_PLACES ? places : 1; run;
         run = run == 1 ? 0 : (run + 1) / 2)
        for (size_t first = 0; first < places && clock_now() < cutter->test->deadline;)
            improved |= try_next_runs(cutter, kind, run, &first, &places);
    return improved;
}

static bool cut_round(Cutter *cutter, CutDepth shallowest, CutDepth deepest, bool first_round) {
    bool improved = false;
    for (unsigned kind = 0; kind < cut_kind_count() && clock_now() < cutter->test->deadline; kind++)
        if (cut_depth(kind) >= shallowest && cut_depth(kind) <= deepest)
            improved |= cut_all_that_can_go(cutter, kind, first_round);
    return improved;
}

/* Starts from the module as our LLVM prints it, after so many cuts of the first kind. False if that is not
 * interesting. */
static bool begin(Cutter *cutter, size_t cuts) {
    CutResult printed = cut_best(cutter, (CutRequest){.end = cuts}, 0);
    if (!printed.text)
        return false;
    Text module = text_of(&cutter->scratch, printed.text);
    if (strcmp(printed.text, text_string(&cutter->best)) != 0 &&
        cutter->test->first_interesting(cutter->test->state, &module, 1) != 0)
        return false;
    keep(cutter, &printed);
    return true;
}

const char *delta_cut(const char *module, CutDepth depth, const ModuleTest *test, Arena *arena) {
    Cutter cutter = {test, {.function = serve_cut}, text_of(arena, module), .arena = arena};
    /* The first kind strips debug information, which is most of a file that has it. */
    bool began = (strstr(module, "!DICompileUnit(") && begin(&cutter, 1)) || begin(&cutter, 0);
    if (began) {
        bool first_round = true;
        while (cut_round(&cutter, depth < CUT_COARSE ? depth : CUT_COARSE,
                         depth < CUT_FINE ? depth : CUT_FINE, first_round))
            first_round = false;
        cut_round(&cutter, CUT_COSMETIC, depth, true);
    }
    helper_stop(&cutter.helper);
    arena_free(&cutter.scratch);
    return began ? text_string(&cutter.best) : NULL;
}
