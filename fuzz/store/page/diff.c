/* A wrong rewrite, as a diff of the function before and after it. */
#include "fuzz/store/page/parts.h"

enum { MOST_LINES_COMPARED = 200 };

static void add_line(Text *text, const char *tag, const char *sign, const char *line) {
    page_add_element(text, tag, string_format(text->arena, "%s%s\n", sign, line));
}

/* The lines that stay are a longest common subsequence. */
static void add_diff(Text *text, StringList old, StringList new) {
    size_t width = new.count + 1;
    unsigned *common = ARENA_NEW(text->arena, unsigned, (old.count + 1) * width);
    for (size_t i = old.count; i--;) {
        for (size_t k = new.count; k--;) {
            unsigned *cell = &common[(i * width) + k];
            *cell = cell[1] > cell[width] ? cell[1] : cell[width];
            *cell = strcmp(old.items[i], new.items[k]) == 0 ? 1 + cell[width + 1] : *cell;
        }
    }
    for (size_t i = 0, k = 0; i < old.count || k < new.count;) {
        if (i < old.count && k < new.count && strcmp(old.items[i], new.items[k]) == 0) {
            add_line(text, "span", " ", old.items[i++]);
            k++;
        } else if (k == new.count ||
                   (i < old.count && common[((i + 1) * width) + k] >= common[(i * width) + k + 1])) {
            add_line(text, "del", "-", old.items[i++]);
        } else {
            add_line(text, "ins", "+", new.items[k++]);
        }
    }
}

/* Both sides get the name @f, so that their first lines compare equal. */
static StringList lines_of_side(const char *pair, const char *side, Arena *arena) {
    StringList lines = lit_lines_of_function(pair, side, arena);
    if (!lines.count)
        return lines;
    const char *name = strstr(lines.items[0], string_format(arena, "@%s(", side));
    lines.items[0] = string_format(arena, "%.*s@f%s", (int)(name - lines.items[0]), lines.items[0],
                                   name + 1 + strlen(side));
    VEC_PUSH(arena, &lines, "}");
    lines.count = lines.count < MOST_LINES_COMPARED ? lines.count : MOST_LINES_COMPARED;
    return lines;
}

void page_add_diff(Text *text, const char *pair) {
    add_diff(text, lines_of_side(pair, "src", text->arena), lines_of_side(pair, "tgt", text->arena));
}
