/* Prints the table of `ubcorpus reach`. A pass may be named as in a pipeline, or as in the table. */
#include "tools/corpus/reach_table.h"

#include "base/file.h"
#include "base/json.h"
#include "compiler/pipeline/passes.h"

#include <strings.h>

static void add_row(Text *text, const ReachRow *row, const char *indent) {
    text_printf(text, "%5zu of %5zu  %3.0f%%  %s%s\n", row->reached, row->sites,
                100 * (double)row->reached / (double)row->sites, indent, row->name);
}

static bool goes_by(const ReachRow *pass, const char *name, Arena *arena) {
    return strcasecmp(pass->name, name) == 0 ||
           strcasecmp(pass->name, file_base_name(pass_test_directory(name, arena))) == 0;
}

static bool add_functions(const Reach *reach, const char *name, Text *text, Error *error) {
    for (size_t i = 0; i < reach->passes.count; i++) {
        const ReachRow *pass = reach->passes.items[i];
        if (!goes_by(pass, name, text->arena))
            continue;
        add_row(text, pass, "");
        for (size_t k = 0; k < pass->functions.count; k++)
            add_row(text, pass->functions.items[k], "  ");
        return true;
    }
    return FAIL(error, "there is no pass called '%s' (without --pass, reach lists them)", name);
}

static bool is_fuzzed(const ReachRow *pass, Arena *arena) {
    for (size_t i = 0; i < known_pass_count; i++)
        if (known_passes[i].profiles[0].name && goes_by(pass, known_passes[i].name, arena))
            return true;
    return false;
}

bool reach_print(const Reach *reach, StringList passes, Text *text, Error *error) {
    text_printf(text, "The rewrite sites that ran, for %s:\n\n",
                string_counted(text->arena, reach->files, "file"));
    for (size_t i = 0; i < passes.count; i++)
        if (!add_functions(reach, passes.items[i], text, error))
            return false;
    if (passes.count)
        return true;
    size_t left_out = 0;
    for (size_t i = 0; i < reach->passes.count; i++) {
        if (reach->passes.items[i]->reached || is_fuzzed(reach->passes.items[i], text->arena))
            add_row(text, reach->passes.items[i], "");
        else
            left_out++;
    }
    text_printf(text,
                "\nNone ran in %zu other parts of LLVM, which --json lists.\n"
                "--pass NAME lists the functions of a pass, and `ubfuzz --focus` focuses on one.\n",
                left_out);
    return true;
}

static json_t *json_of_row(const ReachRow *row, Arena *arena) {
    json_t *object = json_object();
    json_put_string(object, row->functions.count ? "pass" : "function", row->name, arena);
    json_put_number(object, "sites", row->sites);
    json_put_number(object, "reached", row->reached);
    return object;
}

void reach_print_json(const Reach *reach, Text *text) {
    for (size_t i = 0; i < reach->passes.count; i++) {
        const ReachRow *pass = reach->passes.items[i];
        json_t *object = json_of_row(pass, text->arena);
        json_t *functions = json_array();
        for (size_t k = 0; k < pass->functions.count; k++)
            json_array_append_new(functions, json_of_row(pass->functions.items[k], text->arena));
        json_object_set_new(object, "functions", functions);
        text_add(text, json_take_text(object, JSON_COMPACT, text->arena));
    }
}
