/* The report of a reduction by the user's own test. Only the test knows what is wrong, so this is no bug's
 * directory: it has no bug.json, and cannot be part of a corpus. */
#pragma once

#include "base/error.h"

typedef struct {
    const char *command; /* without the file */
    const char *original, *reduced;
    const char *log; /* what the test printed for the reduced file; or NULL */
} TestReport;

bool test_report_write(const TestReport *report, const char *directory, Error *error);
