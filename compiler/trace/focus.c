/* The way to a function is found backwards: from each call of it through the caller's branches, and on to
 * that one's callers. */
#include "compiler/trace/focus.h"

#include "base/file.h"
#include "base/hash.h"
#include "compiler/trace/names.h"

enum {
    LEVELS_OF_CALLERS = 3,
    LEVELS_OF_CALLEES = 3,
    NEAR = 8,
    MOST_DEPTH = 200,
    MOST_CALLERS = 48,
    MOST_CHANGES = 300,
    NAMES_SHOWN = 3
};

typedef VEC(Symbol *) Symbols;

/* The count of the steps if none begins there. */
static size_t step_at(CodeSteps steps, uint64_t address) {
    size_t low = 0;
    for (size_t high = steps.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (steps.items[middle].address < address)
            low = middle + 1;
        else
            high = middle;
    }
    return low < steps.count && steps.items[low].address == address ? low : steps.count;
}

static unsigned nearer(unsigned one, unsigned other) {
    return one < other ? one : other;
}

/* For each step, the fewest conditional jumps that lead to it from the entry. */
static unsigned *measure_depths(CodeSteps steps, Arena *arena) {
    unsigned *depths = ARENA_NEW(arena, unsigned, steps.count + 1);
    for (size_t i = 1; i <= steps.count; i++)
        depths[i] = MOST_DEPTH;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (size_t i = 0; i < steps.count; i++) {
            CodeStep step = steps.items[i];
            size_t next = step.flow == FLOW_JUMP || step.flow == FLOW_END ? steps.count : i + 1;
            size_t target = step.flow == FLOW_BRANCH || step.flow == FLOW_JUMP ? step_at(steps, step.target)
                                                                               : steps.count;
            unsigned depth = depths[i] + (step.flow == FLOW_BRANCH);
            has_changed |= depth < depths[target] && target < i;
            depths[next] = nearer(depths[next], depth);
            depths[target] = nearer(depths[target], depth);
        }
    }
    return depths;
}

/* The code of one function, with a site for each step. A step whose distance is FOCUS_FAR does not count. */
typedef struct {
    CodeSteps steps;
    Site *sites;
} Body;

/* All its steps have the entry's distance. */
static Body body_of(Survey *survey, Site entry, Arena *arena) {
    Body body = {.steps = survey_decode(survey, entry.image, entry.function, arena)};
    const unsigned *depths = measure_depths(body.steps, arena);
    body.sites = ARENA_NEW(arena, Site, body.steps.count);
    for (size_t i = 0; i < body.steps.count; i++)
        body.sites[i] = (Site){entry.image,
                               entry.function,
                               body.steps.items[i].address,
                               entry.distance,
                               entry.depth + (depths[i] % MOST_DEPTH),
                               entry.caller};
    return body;
}

static void add_blocks(Focus *focus, Body body) {
    Arena *arena = focus->survey.arena;
    if (body.steps.count)
        VEC_PUSH(arena, &focus->sites, body.sites[0]);
    for (const CodeStep *step = body.steps.items; step < body.steps.items + body.steps.count; step++) {
        const uint64_t sides[] = {step->next, step->target};
        for (size_t i = 0; step->flow == FLOW_BRANCH && i < COUNT_OF(sides); i++) {
            size_t place = step_at(body.steps, sides[i]);
            if (place < body.steps.count && body.sites[place].distance < FOCUS_FAR)
                VEC_PUSH(arena, &focus->sites, body.sites[place]);
        }
    }
}

/* A matcher of LLVM's patterns, a lambda, or a small function that is private to its file. */
static bool tests_a_condition(Symbol *function) {
    enum { LARGEST_HELPER = 2000 };
    return symbol_is(function, NAMES_MATCHER, NULL) ||
           (symbol_is(function, NAMES_PRIVATE, NULL) && function->size <= LARGEST_HELPER);
}

/* Much of a fold's condition is tested in its callees. Without their blocks, a case would have to meet all of
 * it at once. */
static void add_conditions(Focus *focus, Body body, unsigned levels, Map *added, Arena *scratch) {
    for (size_t i = 0; levels && i < body.steps.count; i++) {
        Site call = body.sites[i];
        Symbol *callee = body.steps.items[i].flow == FLOW_CALL && call.distance < NEAR
                             ? symbols_function_at(call.image->table, body.steps.items[i].target)
                             : NULL;
        if (!callee || !tests_a_condition(callee) || map_get(added, callee->address))
            continue;
        map_put(added, scratch, callee->address, callee);
        Body inner = body_of(&focus->survey,
                             (Site){call.image, callee, .distance = call.distance + !call.distance,
                                    call.depth, call.caller ? call.caller : call.function},
                             scratch);
        add_blocks(focus, inner);
        add_conditions(focus, inner, levels - 1, added, scratch);
    }
}

/* For each step, how far it is from a call of one of the goals, which map an address to its own distance. */
static unsigned *measure_distances(CodeSteps steps, const Map *goals, Arena *arena) {
    unsigned *distances = ARENA_NEW(arena, unsigned, steps.count + 1);
    for (size_t i = 0; i <= steps.count; i++)
        distances[i] = FOCUS_FAR;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (size_t i = steps.count; i--;) {
            CodeStep step = steps.items[i];
            bool has_target = step.flow != FLOW_ONWARD && step.flow != FLOW_END;
            const unsigned *goal = has_target ? map_get(goals, step.target) : NULL;
            unsigned best = step.flow == FLOW_JUMP || step.flow == FLOW_END ? FOCUS_FAR : distances[i + 1];
            if (step.flow == FLOW_BRANCH || step.flow == FLOW_JUMP)
                best = nearer(best, distances[step_at(steps, step.target)]);
            best = nearer(best, goal ? *goal + !*goal : FOCUS_FAR) + (step.flow == FLOW_BRANCH);
            has_changed |= best < distances[i];
            distances[i] = nearer(best, distances[i]);
        }
    }
    return distances;
}

/* Returns the callers that are near enough to be goals in their turn. */
static Map add_callers(Focus *focus, const Image *image, const Map *goals, Map *added, Arena *scratch) {
    Map next = {0};
    for (size_t i = 0, found = 0; i < image->table->functions.count && found < MOST_CALLERS; i++) {
        Symbol *caller = &image->table->functions.items[i];
        if (map_get(goals, caller->address) || !survey_may_call(image, caller, goals))
            continue;
        Body body = body_of(&focus->survey, (Site){image, .function = caller}, scratch);
        unsigned *distances = measure_distances(body.steps, goals, scratch);
        for (size_t k = 0; k < body.steps.count; k++)
            body.sites[k] = (Site){image, caller, body.sites[k].address, .distance = distances[k]};
        add_blocks(focus, body);
        add_conditions(focus, body, LEVELS_OF_CALLEES, added, scratch);
        if (distances[0] < FOCUS_FAR)
            map_put(&next, scratch, caller->address, distances);
        found++;
    }
    return next;
}

static void add_functions(Focus *focus, const Image *image, Symbols functions) {
    static unsigned within = 0;
    Arena scratch = {0};
    Map goals = {0};
    Map files = {0};
    Map added = {0};
    for (size_t i = 0; i < functions.count; i++) {
        Symbol *function = functions.items[i];
        Body body = body_of(&focus->survey, (Site){image, .function = function}, &scratch);
        add_blocks(focus, body);
        add_conditions(focus, body, LEVELS_OF_CALLEES, &added, &scratch);
        map_put(&goals, &scratch, function->address, &within);
        map_put(&files, &scratch, hash_string(function->file ? function->file : ""), function);
    }
    for (unsigned level = 0; level < LEVELS_OF_CALLERS && goals.count; level++)
        goals = add_callers(focus, image, &goals, &added, &scratch);
    for (size_t i = 0; i < image->table->functions.count; i++) {
        Symbol *neighbour = &image->table->functions.items[i];
        if (neighbour->file && !neighbour->file_is_guessed && map_get(&files, hash_string(neighbour->file)) &&
            symbol_may_rewrite(neighbour, focus->survey.arena))
            VEC_PUSH(focus->survey.arena, &focus->sites,
                     (Site){image, neighbour, neighbour->address, .distance = FOCUS_FAR});
    }
    arena_free(&scratch);
}

static void finish(Focus *focus) {
    sites_sort(&focus->sites);
    for (size_t i = 0; i < focus->sites.count; i++)
        focus->block_count += !focus->sites.items[i].distance;
}

static bool goes_by(Symbol *symbol, const char *name, Arena *arena) {
    if (string_ends_with(name, ".cpp"))
        return symbol->file && strcmp(symbol->file, file_base_name(name)) == 0 &&
               symbol_may_rewrite(symbol, arena);
    name += string_starts_with(name, "llvm::") ? strlen("llvm::") : 0;
    const char *last = strrchr(name, ':') ? strrchr(name, ':') + 1 : name;
    if (!strstr(symbol->mangled, last) && !strstr(symbol->mangled, "Pass"))
        return false;
    const char *own = symbol_name(symbol, arena);
    return *name && string_ends_with(own, name) &&
           (strlen(own) == strlen(name) || own[strlen(own) - strlen(name) - 1] == ':');
}

bool focus_on_names(Focus *focus, StringList names, Error *error) {
    const Survey *survey = &focus->survey;
    Text description = {.arena = survey->arena};
    for (size_t n = 0; n < names.count; n++) {
        size_t before = focus->sites.count;
        for (const Image *image = survey->images.items; image < survey->images.items + survey->images.count;
             image++) {
            Symbols functions = {0};
            for (size_t i = 0; i < image->table->functions.count; i++)
                if (goes_by(&image->table->functions.items[i], names.items[n], survey->arena))
                    VEC_PUSH(survey->arena, &functions, &image->table->functions.items[i]);
            if (functions.count)
                add_functions(focus, image, functions);
        }
        if (focus->sites.count == before)
            return FAIL(error,
                        "this LLVM has no function or file called '%s'; if it was inlined, name its caller",
                        names.items[n]);
        text_printf(&description, "%s%s", n ? ", " : "", names.items[n]);
    }
    focus->description = text_string(&description);
    finish(focus);
    return true;
}

/* Four bytes that hold an address: after a call or a jump, after an operand that is relative to the
 * instruction pointer, or by their value. */
static bool is_address(const Image *image, const uint8_t *bytes, size_t at) {
    enum { LARGEST_IMAGE = 1 << 30 };
    uint32_t value = 0;
    memcpy(&value, bytes + at, sizeof value);
    uint8_t before = bytes[at - 1];
    return before == 0xe8 || before == 0xe9 || (before & 0xc7) == 0x05 ||
           (before >> 4 == 0x8 && at > 1 && bytes[at - 2] == 0x0f) ||
           (image->table->first_address && value >= image->table->first_address && value < LARGEST_IMAGE);
}

/* Is the byte part of an address within the instruction from `first` to `end`? */
static bool is_in_address(const Site *function, const uint8_t *bytes, size_t first, size_t end, size_t at) {
    for (size_t start = at; start > first && start + sizeof(uint32_t) > at; start--)
        if (start + sizeof(uint32_t) <= end && is_address(function->image, bytes, start))
            return true;
    return false;
}

/* Any change moves what comes after it, so addresses do not count. */
static bool has_same_code(Survey *survey, const Site *new, const Site *old) {
    const Symbol *function = new->function;
    const uint8_t *ours = survey_bytes(new->image, function);
    const uint8_t *theirs = survey_bytes(old->image, old->function);
    if (!ours || !theirs || function->size != old->function->size)
        return !ours;
    if (memcmp(ours, theirs, function->size) == 0)
        return true;
    Arena scratch = {0};
    CodeSteps steps = survey_decode(survey, new->image, function, &scratch);
    bool is_same = true;
    for (size_t i = 0; i < steps.count && is_same; i++) {
        size_t first = steps.items[i].address - function->address;
        size_t end = steps.items[i].next - function->address;
        for (size_t at = first; at < end && is_same; at++)
            is_same = ours[at] == theirs[at] || (is_in_address(new, ours, first, end, at) &&
                                                 is_in_address(old, theirs, first, end, at));
    }
    arena_free(&scratch);
    return is_same;
}

/* Several local functions may have one name, so each name leads to a list. */
static Map index_by_name(const Survey *survey, Arena *arena) {
    Map index = {0};
    for (const Image *image = survey->images.items; image < survey->images.items + survey->images.count;
         image++) {
        for (size_t i = 0; i < image->table->functions.count; i++) {
            Symbol *function = &image->table->functions.items[i];
            Sites *namesakes = map_get(&index, hash_string(function->mangled));
            if (!namesakes)
                map_put(&index, arena, hash_string(function->mangled),
                        namesakes = ARENA_NEW(arena, Sites, 1));
            VEC_PUSH(arena, namesakes, (Site){image, .function = function});
        }
    }
    return index;
}

static Symbols changed_functions(Survey *survey, const Image *image, const Map *old_functions) {
    Arena *arena = survey->arena;
    Symbols changed = {0};
    for (size_t i = 0; i < image->table->functions.count; i++) {
        Symbol *function = &image->table->functions.items[i];
        const Sites *namesakes = map_get(old_functions, hash_string(function->mangled));
        bool is_same = !symbol_may_rewrite(function, arena);
        for (size_t k = 0; namesakes && k < namesakes->count && !is_same; k++)
            is_same = has_same_code(survey, &(Site){image, .function = function}, &namesakes->items[k]);
        if (!is_same)
            VEC_PUSH(arena, &changed, function);
    }
    return changed;
}

bool focus_on_changes(Focus *focus, const Survey *baseline, Error *error) {
    Survey *survey = &focus->survey;
    Arena scratch = {0};
    Map old_functions = index_by_name(baseline, &scratch);
    StringList names = {0};
    for (const Image *image = survey->images.items; image < survey->images.items + survey->images.count;
         image++) {
        Symbols changed = changed_functions(survey, image, &old_functions);
        for (size_t i = 0; i < changed.count; i++)
            VEC_PUSH(survey->arena, &names, changed.items[i]->name);
        if (changed.count && names.count <= MOST_CHANGES)
            add_functions(focus, image, changed);
    }
    arena_free(&scratch);
    if (!names.count || names.count > MOST_CHANGES) {
        focus->sites.count = 0;
        return FAIL(error, "%zu functions differ from the baseline's", names.count);
    }
    Text description = {.arena = survey->arena};
    for (size_t i = 0; i < names.count && i < NAMES_SHOWN; i++)
        text_printf(&description, "%s%s", i ? ", " : "", names.items[i]);
    if (names.count > NAMES_SHOWN)
        text_printf(&description, " and %s",
                    string_counted(survey->arena, names.count - NAMES_SHOWN, "other changed function"));
    focus->description = text_string(&description);
    finish(focus);
    return true;
}

bool focus_on_plugins(Focus *focus) {
    const Survey *survey = &focus->survey;
    for (const Image *image = survey->images.items; image < survey->images.items + survey->images.count;
         image++) {
        Symbols own = {0};
        for (size_t i = 0; image->table->is_plugin && i < image->table->functions.count; i++)
            if (symbol_is_plugins_own(&image->table->functions.items[i], survey->arena))
                VEC_PUSH(survey->arena, &own, &image->table->functions.items[i]);
        if (own.count)
            add_functions(focus, image, own);
    }
    finish(focus);
    focus->description = focus->sites.count ? "the plugin" : NULL;
    return focus->description;
}

void focus_on_passes(Focus *focus) {
    Survey *survey = &focus->survey;
    Map files = survey_files_of_passes(survey);
    Arena scratch = {0};
    for (const Image *image = survey->images.items; image < survey->images.items + survey->images.count;
         image++) {
        for (size_t i = 0; i < image->table->functions.count; i++, arena_reset(&scratch)) {
            Symbol *function = &image->table->functions.items[i];
            if ((image->table->is_plugin ||
                 (function->file && map_get(&files, hash_string(function->file)))) &&
                symbol_may_rewrite(function, survey->arena))
                add_blocks(focus, body_of(survey, (Site){image, .function = function}, &scratch));
        }
    }
    arena_free(&scratch);
    finish(focus);
}
