/* The blocks of LLVM that a campaign focuses on, and those that lead to them. */
#pragma once

#include "compiler/trace/sites.h"

/* A block within the focus has the distance 0. This one is for the entries of the functions around it. */
enum { FOCUS_FAR = 14 };

typedef struct {
    Survey survey;
    Sites sites;
    size_t block_count;      /* within the focus itself */
    const char *description; /* in words; NULL if it is simply all the passes */
} Focus;

/* Each of these takes a focus whose survey is open. A name is that of a function, with or without its class;
 * or of a source file. False if one stands for nothing. */
bool focus_on_names(Focus *focus, StringList names, Error *error);
/* The functions whose code is not the same in the baseline. False if there are none, or a great many. */
bool focus_on_changes(Focus *focus, const Survey *baseline, Error *error);
/* False if there is no plugin that has symbols. */
bool focus_on_plugins(Focus *focus);
void focus_on_passes(Focus *focus);
