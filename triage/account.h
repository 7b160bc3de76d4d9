/* What a search has checked, and what it could not; and how to tell that to the user. */
#pragma once

#include "base/text.h"

typedef struct {
    StringList tried; /* the pipelines that the compiler took */
    bool ran_out_of_time;
    const char *refusal; /* what the compiler said when it first did not take the whole file; or NULL */
    /* Of the functions: */
    const char *unsupported; /* why one was only sketched, or not checked at all; or NULL */
    size_t undecided;        /* checks that the oracle left open */
    size_t executed;         /* times that one's compiled code was run */
    const char *unexecuted;  /* why one's was not; or NULL */
    StringList called;       /* those that were then made a program, and run */
    /* Of a whole program: */
    const char *not_run;    /* a sentence on why it gave nothing to compare with; or NULL */
    StringList same_after;  /* the pipelines after which it was run, and did the same */
    const char *uncompared; /* a sentence on the first after which it could not be compared; or NULL */
    StringList
        differs_after; /* those after which it did something else, with nothing to show which is right */
} Account;

/* "A, B, C and 64 other pipelines". */
const char *account_name_pipelines(StringList pipelines, Arena *arena);
/* The lines on the program alone, each with a newline before it. */
void account_add_program(Text *text, const Account *account);
/* The same, for all but the pipelines that were tried. */
void account_add_details(Text *text, const Account *account);
