/* The table of `ubcorpus check`, for people and as JSON. */
#include "tools/corpus/table.h"

#include "base/json.h"
#include "tools/bug_list.h"

enum { TABLE_FORMAT = 1 };

static const char *const state_words[STATES] = {"fixed", "not yet", "still there",
                                                "back",  "unknown", "unsupported"};
static const char *const state_keys[STATES] = {"fixed", "not-yet", "still-there",
                                               "back",  "unknown", "unsupported"};

void check_table_print(const CheckTable *table, Text *text) {
    int width = bug_list_id_width(table->bugs);
    size_t count = table->optimizers.count;
    text_printf(text, "%-*s", width, "bug");
    for (size_t k = 0; k < count; k++)
        text_printf(text, "  %-11s", table->optimizers.items[k].version);
    text_add(text, "  title\n");
    for (size_t i = 0; i < table->bugs.count; i++) {
        const BugRecord *bug = &table->bugs.items[i];
        text_printf(text, "%-*s", width, bug->id);
        for (size_t k = 0; k < count; k++)
            text_printf(text, "  %-11s", state_words[table->cells[(i * count) + k].state]);
        text_printf(text, "  %s%s", bug->title, bug->needs_undef == ANSWER_YES ? " (needs undef)" : "");
        for (size_t k = 0; k < count; k++) {
            size_t failing = table->cells[(i * count) + k].failing_shapes;
            if (failing && failing <= bug->variants.count)
                text_printf(text, " (%s has %zu of its %zu shapes)", table->optimizers.items[k].version,
                            failing, 1 + bug->variants.count);
        }
        text_add_char(text, '\n');
    }
    for (size_t k = 0; k < count; k++) {
        size_t counts[STATES] = {0};
        for (size_t i = 0; i < table->bugs.count; i++)
            counts[table->cells[(i * count) + k].state]++;
        text_printf(text, "%sLLVM %s: %s", k ? "" : "\n", table->optimizers.items[k].version,
                    string_counted(text->arena, table->bugs.count, "bug"));
        for (BugState state = 0; state < STATES; state++)
            if (counts[state])
                text_printf(text, ", %zu %s", counts[state], state_words[state]);
        text_add_char(text, '\n');
    }
}

void check_table_print_json(const CheckTable *table, Text *text) {
    size_t count = table->optimizers.count;
    for (size_t cell = 0; cell < table->bugs.count * count; cell++) {
        json_t *object = json_pack("{s:i}", "format", TABLE_FORMAT);
        json_put_string(object, "id", table->bugs.items[cell / count].id, text->arena);
        json_put_string(object, "opt", table->optimizers.items[cell % count].program, text->arena);
        json_put_string(object, "llvm", table->optimizers.items[cell % count].version, text->arena);
        json_put_string(object, "state", state_keys[table->cells[cell].state], text->arena);
        json_put_number(object, "shapes", 1 + table->bugs.items[cell / count].variants.count);
        json_put_number(object, "failing_shapes", table->cells[cell].failing_shapes);
        text_add(text, json_take_text(object, JSON_COMPACT, text->arena));
    }
}
