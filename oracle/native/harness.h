/* The IR that calls compiled code. */
#pragma once

#include "oracle/native/expect.h"

/* The symbol that stands for whatever the libraries lack. */
#define HARNESS_STAND_IN "ubhunt_lacking"

/* A compiled case, and the name of its entry in the object. */
typedef struct {
    const Expectation *expectation;
    const char *symbol;
} HarnessCase;

/* A module that runs a file of records of that length. It is compiled apart from the cases, so the compiler
 * sees neither side of a call while it works on the other. */
const char *harness_print(const HarnessCase *cases, size_t count, uint64_t length, unsigned register_width,
                          Arena *arena);

/* One lane of a record's result; or with no slot, the sum of some of its bytes. */
typedef struct {
    const RecordSlot *slot;
    unsigned lane;
    uint32_t offset; /* in the record */
    uint32_t length; /* with no slot */
} RecordPlace;

/* A whole program for people to read: the case, and a main that calls it with the input of one record and
 * prints that place in hexadecimal. With no place it prints 0. */
const char *harness_print_program(const IrCase *subject, const Expectation *expectation, size_t record,
                                  const RecordPlace *place, unsigned release, Arena *arena);
/* What it prints for those bits. */
const char *harness_spell_bits(IrBits bits, Arena *arena);
