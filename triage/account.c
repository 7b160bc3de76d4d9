/* Each line states one thing that was checked, or one that was not. */
#include "triage/account.h"

enum { MOST_NAMED = 4 };

const char *account_name_pipelines(StringList pipelines, Arena *arena) {
    StringList named = {0};
    for (size_t i = 0; i < pipelines.count && (pipelines.count <= MOST_NAMED || i + 1 < MOST_NAMED); i++)
        VEC_PUSH(arena, &named, pipelines.items[i]);
    if (named.count < pipelines.count)
        VEC_PUSH(arena, &named,
                 string_format(arena, "%zu other pipelines", pipelines.count - (MOST_NAMED - 1)));
    return string_listed(arena, named);
}

void account_add_program(Text *text, const Account *account) {
    if (account->not_run)
        text_printf(text, "\n%s", account->not_run);
    if (account->same_after.count)
        text_printf(text, "\nThe program was run with no arguments and no input, and does the same after %s",
                    account_name_pipelines(account->same_after, text->arena));
    if (account->uncompared)
        text_printf(text, "\n%s", account->uncompared);
}

void account_add_details(Text *text, const Account *account) {
    if (account->ran_out_of_time)
        text_add(text, "\nThe time ran out before the search did");
    if (account->refusal)
        text_printf(text, "\nThe file as a whole was not accepted: %s", account->refusal);
    account_add_program(text, account);
    if (account->unsupported)
        text_printf(text, "\nSome functions were only checked as sketches, or not at all. For one, %s",
                    account->unsupported);
    if (account->unexecuted && account->executed)
        text_printf(text, "\nThe code of some functions was not run alone. For one, %s", account->unexecuted);
    else if (account->unexecuted)
        text_printf(text, "\nNo function's code was run alone: %s", account->unexecuted);
    if (account->called.count)
        text_printf(text, "\nCalled from a main that ubreduce wrote, %s showed nothing wrong",
                    account->called.count > MOST_NAMED
                        ? string_counted(text->arena, account->called.count, "function")
                        : string_listed(text->arena, account->called));
    if (account->undecided)
        text_printf(text, "\nChecks left undecided: %zu; ubcheck --passes says why", account->undecided);
}
