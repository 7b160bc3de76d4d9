/* ubgen: writes a module of generated functions. */
#include "gen/gen.h"
#include "ir/edit.h"
#include "ir/print.h"
#include "tools/command.h"
#include "workflow/statistics.h"

#include <inttypes.h>
#include <stdio.h>

enum { BYTES_TO_A_WRITE = 1 << 16 };

static const char usage[] = "Usage: ubgen [options]\n"
                            "Writes a module of random functions, dense with undef, poison and flags.\n";

int main(int count, char **words) {
    static Command command = {.name = "ubgen", .usage = usage};
    uint64_t seed = 1;
    uint64_t total = 10;
    uint64_t release = 0;
    const char *profile_name = "mix";
    bool stats = false;
    const Option options[] = {
        {"seed", "N", "the same seed gives the same module (default: 1)", .number = &seed,
         .maximum = UINT64_MAX},
        {"count", "N", "how many functions (default: 10)", .number = &total},
        {"profile", "P", "mix (the default), " GEN_PROFILE_NAMES, .string = &profile_name},
        {"llvm", "RELEASE", "the release that is to read it (default: 22, or that of --libllvm)",
         .number = &release, .minimum = IR_OLDEST_RELEASE, .maximum = 999},
        {"stats", NULL, "also print densities, to standard error", .flag = &stats},
    };
    command_add_options(&command, options, COUNT_OF(options));
    command_parse(&command, count, words);
    release = release ? release : llvm_release_for_rules();
    if (command.operands.count)
        command_fail(&command, "unexpected argument '%s' (see --help)", command.operands.items[0]);
    const GenProfile *profile = gen_profile(profile_name, (unsigned)release, &command.error);
    command_require(&command, profile);

    const Grammar *grammar = gen_grammar(&command.arena);
    GenStatistics *statistics =
        stats ? statistics_new((unsigned)release, &command.arena, &command.error) : NULL;
    command_require(&command, statistics || !stats);
    Arena scratch = {0};
    Text text = {.arena = &command.arena};
    IrPrinter printer = ir_printer(&text, (unsigned)release);
    for (uint64_t number = 0; number < total; number++) {
        IrCase *subject = gen_case(grammar, profile, (unsigned)release, seed, number, &scratch);
        ir_name_canonically(subject);
        ir_printer_add(&printer, subject, string_format(&scratch, "f%" PRIu64, number),
                       string_format(&scratch, ".%" PRIu64, number));
        if (statistics)
            statistics_add(statistics, subject);
        if (text.length > BYTES_TO_A_WRITE) {
            command_print(&command, text_string(&text));
            text_clear(&text);
        }
        arena_reset(&scratch);
    }
    ir_printer_finish(&printer);
    command_print(&command, text_string(&text));
    if (statistics)
        fputs(statistics_finish(statistics), stderr);
    arena_free(&scratch);
    return 0;
}
