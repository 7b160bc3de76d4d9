/* Writing our IR as the text that a given LLVM release reads. */
#pragma once

#include "base/map.h"
#include "ir/ir.h"

/* What a name may be made of, unless it is in quotes. */
#define IR_NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-$._"

/* Writes one module: start it, add cases, finish it. Scratch comes from each case's arena. */
typedef struct {
    Text *text;
    unsigned release;

    Text declarations, metadata;
    Map written; /* the intrinsics and symbols that the module has already */
    unsigned metadata_count;
    bool started;

    /* The function in hand. */
    const IrFunction *function;
    const char *entry_name, *suffix;
    uint32_t *value_slots, *block_slots; /* the numbers of what has no name */
} IrPrinter;

IrPrinter ir_printer(Text *text, unsigned release);
/* Adds a case, with its entry called `entry_name` and `suffix` after the names of its other symbols. A symbol
 * that the module has already is shared. The first case sets the module's triple and data layout. */
void ir_printer_add(IrPrinter *printer, const IrCase *subject, const char *entry_name, const char *suffix);
void ir_printer_finish(IrPrinter *printer);

/* A module that holds one case, under its own names. */
const char *ir_print(const IrCase *subject, unsigned release, Arena *arena);
/* A module that holds both, as @src and @tgt. */
const char *ir_print_pair(const IrCase *source, const IrCase *target, unsigned release, Arena *arena);

/* For printing parts of one function, as explanations do. */
void ir_printer_enter(IrPrinter *printer, const IrFunction *function);
void ir_print_instruction(IrPrinter *printer, IrRef instruction);
/* Without its type. */
void ir_print_operand(IrPrinter *printer, IrRef value);
void ir_print_label(IrPrinter *printer, uint32_t block);
void ir_print_constant(Text *text, IrType type, const IrLane *lanes, unsigned release);
/* "nsw", "nuw and nsw", or "nnan, ninf and nsz". */
const char *ir_flags_in_words(IrFlags flags, Arena *arena);
/* In decimal, with no more digits than it takes: "0.1", "inf", or "NaN (0x7E00)". */
const char *ir_float_in_words(uint64_t bits, unsigned width, Arena *arena);
/* `sigil` and the name, quoted if it must be. */
void ir_print_name(Text *text, const char *sigil, const char *name, const char *suffix);
/* The same, always in quotes. */
void ir_print_string(Text *text, const char *sigil, const char *string, const char *suffix);

/* Attaches metadata that lists ranges of integers to what was printed last. */
void ir_print_ranges(IrPrinter *printer, const char *kind, const IrRange *ranges, unsigned count,
                     unsigned width);

/* The name of one of the case's globals, as an operand. */
void ir_print_address(IrPrinter *printer, const IrCase *subject, uint32_t index);

void ir_print_initializer(IrPrinter *printer, const IrCase *subject, const IrGlobal *global);

/* print_metadata.c. All that is attached to an instruction. */
void ir_print_metadata(IrPrinter *printer, const IrValue *value);

/* The number under which the module has that node of the case in hand. It is written if it is new. */
unsigned ir_print_node(IrPrinter *printer, uint32_t node);
