/* The part of a report that says where a rewrite fires, and where it is wrong. */
#include "report/bug.h"
#include "report/prose.h"

#include <limits.h>
#include <stdlib.h>

enum { MOST_NAMED = 8 };

/* With VERDICT_KINDS, those of all firings. */
static StringList names_with(const SweepAxis *axis, VerdictKind verdict, Arena *arena) {
    StringList names = {0};
    for (size_t i = 0; i < axis->firings.count; i++)
        if (verdict == VERDICT_KINDS || axis->firings.items[i].verdict == verdict)
            VEC_PUSH(arena, &names, axis->firings.items[i].name);
    return names;
}

/* Where the last number of "-3" or "(0, 5)" begins. */
static const char *last_number(const char *name) {
    return strrchr(name, ' ') ? strrchr(name, ' ') + 1 : name;
}

static bool follows(const char *name, const char *before) {
    size_t start = (size_t)(last_number(name) - name);
    char *end = NULL;
    long long number = strtoll(name + start, &end, 10);
    return end > name + start && strchr(")", *end) && strncmp(name, before, start) == 0 &&
           number != LLONG_MIN && number - 1 == strtoll(last_number(before), NULL, 10);
}

/* "1 to 6, 9 and 12 more". */
static const char *listed(StringList names, Arena *arena) {
    StringList shown = {0};
    size_t next = 0;
    while (next < names.count && (shown.count < MOST_NAMED || next + 1 == names.count)) {
        size_t end = next + 1;
        while (end < names.count && follows(names.items[end], names.items[end - 1]))
            end++;
        end = end - next > 2 ? end : next + 1;
        VEC_PUSH(arena, &shown,
                 end == next + 1
                     ? names.items[next]
                     : string_format(arena, "%s to %s", string_before(arena, names.items[next], ")"),
                                     last_number(names.items[end - 1])));
        next = end;
    }
    if (next < names.count)
        VEC_PUSH(arena, &shown,
                 string_format(arena, "%s more", string_with_commas(arena, names.count - next)));
    return string_listed(arena, shown);
}

/* "it fires for 2 and 3, and is wrong only for 2". */
static const char *findings_on(const SweepAxis *axis, const char *lead, Arena *arena) {
    StringList all = names_with(axis, VERDICT_KINDS, arena);
    StringList wrong = names_with(axis, VERDICT_INCORRECT, arena);
    StringList right = names_with(axis, VERDICT_CORRECT, arena);
    Text text = text_of(arena, "it fires ");
    if (all.count == axis->tried && all.count > MOST_NAMED)
        text_add(&text, "for all");
    else
        text_printf(&text, "%sfor %s%s", all.count == 1 ? "only " : "", lead, listed(all, arena));
    if (wrong.count == all.count)
        text_add(&text, all.count > 1 ? ", and is wrong for each" : "");
    else if (wrong.count + right.count < all.count)
        text_printf(&text, ". It is wrong for %s%s, and undecided for %s", lead, listed(wrong, arena),
                    string_counted(arena, all.count - wrong.count - right.count, "other"));
    else if (right.count < wrong.count)
        text_printf(&text, ". It is right only for %s%s", lead, listed(right, arena));
    else
        text_printf(&text, ". It is wrong only for %s%s", lead, listed(wrong, arena));
    return text_string(&text);
}

/* One try, or tries that were mostly not decided, show no border. */
static bool is_telling(const SweepAxis *axis, Arena *arena) {
    size_t wrong = names_with(axis, VERDICT_INCORRECT, arena).count;
    return wrong && axis->tried > 2 &&
           2 * (wrong + names_with(axis, VERDICT_CORRECT, arena).count) > axis->firings.count;
}

/* A long list of tuples cannot be read, so they are only counted. A later fold may hide some firings. */
static const char *findings_on_constants(const Sweep *sweep, Arena *arena) {
    const SweepAxis *axis = &sweep->of_constants;
    const char *lead = string_format(arena, "%s = ", axis->name);
    if (sweep->constant_count == 1 || axis->firings.count <= MOST_NAMED)
        return findings_on(axis, lead, arena);
    StringList wrong = names_with(axis, VERDICT_INCORRECT, arena);
    StringList right = names_with(axis, VERDICT_CORRECT, arena);
    if (wrong.count == axis->tried)
        return findings_on(axis, lead, arena);
    Text text = {.arena = arena};
    text_printf(&text, "at least %s make it fire. It is wrong for %s of those, such as %s%s",
                string_with_commas(arena, axis->firings.count),
                wrong.count == axis->firings.count ? "all" : string_with_commas(arena, wrong.count), lead,
                wrong.items[0]);
    if (right.count)
        text_printf(&text, ", and right for %s, such as %s", string_with_commas(arena, right.count),
                    right.items[0]);
    return text_string(&text);
}

static const char *assumption_in_words(const Sweep *sweep, Arena *arena) {
    if (!sweep->assumes_firings)
        return "nothing about them";
    return sweep->symbolic_firings == sweep->of_constants.firings.count
               ? "that they are among those that fire"
               : string_format(arena, "that they are among the %zu that give just these flags and predicates",
                               sweep->symbolic_firings);
}

void report_add_sweep(Text *text, const Sweep *sweep, size_t most_lines) {
    Arena *arena = text->arena;
    const SweepAxis *constants = &sweep->of_constants;
    StringList mending = names_with(&sweep->of_flags, VERDICT_CORRECT, arena);
    StringList facts = {0};
    if (is_telling(constants, arena) && constants->firings.count > 1)
        VEC_PUSH(arena, &facts,
                 string_format(arena, "Write %s. Of %s%s %s%s, %s.", string_listed(arena, sweep->meanings),
                               sweep->is_exhaustive ? "all " : "",
                               string_with_commas(arena, constants->tried),
                               sweep->is_exhaustive ? "choices" : "sampled choices",
                               sweep->leaves_some_out ? " for which the source gives a value" : "",
                               findings_on_constants(sweep, arena)));
    if (is_telling(&sweep->of_predicate, arena))
        VEC_PUSH(arena, &facts,
                 string_format(arena, "Of the predicates for %s, %s.", sweep->of_predicate.name,
                               findings_on(&sweep->of_predicate, "", arena)));
    if (is_telling(&sweep->of_width, arena))
        VEC_PUSH(arena, &facts,
                 string_format(arena, "Of %zu widths for %s%s, %s.", sweep->of_width.tried,
                               sweep->of_width.name,
                               sweep->constant_count ? ", with the constants scaled" : "",
                               findings_on(&sweep->of_width, "", arena)));
    if (mending.count)
        VEC_PUSH(arena, &facts,
                 string_format(arena, "It still fires, and is right, if the source also has %s%s.",
                               mending.count > 1 ? "any one of " : "", listed(mending, arena)));
    if (!facts.count)
        return;
    text_add(
        text,
        "The source in `pair.ll` was varied, to see where the pass gives a result of the same form:\n\n");
    for (size_t i = 0; i < facts.count; i++) {
        text_add(text, "- ");
        markdown_add_prose(text, facts.items[i]);
        text_add_char(text, '\n');
    }
    text_add_char(text, '\n');
    if (!sweep->symbolic_pair)
        return;
    bool is_shown = markdown_count_lines(sweep->symbolic_pair) <= most_lines / 4;
    text_printf(
        text,
        "The attached `symbolic.ll` has the rewrite with the constants as arguments, and assumes %s. Add the condition of a fix to its source to prove that fix%s\n\n",
        assumption_in_words(sweep, arena), is_shown ? ":" : ".");
    if (is_shown)
        markdown_add_code(text, "llvm", sweep->symbolic_pair, SIZE_MAX);
}
