/* Comparing the records that compiled code has left with those that were expected. */
#pragma once

#include "oracle/native/execute.h"
#include "oracle/native/expect.h"

/* `records` are those of the expectation, after the run. */
Execution compare_records(const Executor *executor, const IrCase *subject, const Expectation *expectation,
                          const uint8_t *records, Arena *arena);
/* For code that did not return from that record. */
Execution compare_unfinished(const Executor *executor, const IrCase *subject, const Expectation *expectation,
                             size_t record, const ProcessResult *end, Arena *arena);
