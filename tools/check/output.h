/* What ubcheck prints for each function. */
#pragma once

#include "workflow/check/check.h"

const char *outcome_name(unsigned outcome);
void check_print_json(const CheckRecord *record, Text *text);
/* Without the two runs of a counterexample. */
void check_print_briefly(const CheckRecord *record, Text *text);
void check_print_plain(const CheckRecord *record, Text *text);
