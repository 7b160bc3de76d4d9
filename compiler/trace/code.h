/* Machine code for x86-64: where it branches, and where the functions of the loaded LLVM begin. */
#pragma once

#include "base/error.h"

enum { CODE_MOST_SEGMENTS = 4 }; /* a library that BOLT has laid out anew has two */

typedef struct {
    size_t offset, size;
} CodeSegment;

typedef struct {
    uint8_t *start; /* of the first executable segment; offsets count from here */
    size_t size;    /* up to the end of the last */
    CodeSegment segments[CODE_MOST_SEGMENTS];
    size_t segment_count;
    /* The sorted table in .eh_frame_hdr: for each function its start and its frame, relative to `base`. */
    const uint8_t *base;
    const int32_t *table;
    uint32_t function_count;
} LlvmCode;

typedef VEC(uint32_t) CodeOffsets;

bool code_find(LlvmCode *code, Error *error);
/* The offset at which a function begins; `size` if that is outside the segments. */
uint32_t code_function(const LlvmCode *code, uint32_t index);
/* The offsets at which both sides of each conditional jump in the function begin. Some may repeat. */
CodeOffsets code_branch_targets(const LlvmCode *code, uint32_t index, void **disassembler, Arena *arena);

typedef enum { FLOW_ONWARD, FLOW_BRANCH, FLOW_JUMP, FLOW_CALL, FLOW_END } CodeFlow;

/* One instruction. A jump whose target is not known is FLOW_END, and such a call is FLOW_ONWARD. */
typedef struct {
    uint64_t address, next, target;
    CodeFlow flow;
} CodeStep;
typedef VEC(CodeStep) CodeSteps;

/* The instructions of a function whose first byte has that address. The disassembler is made when first
 * needed. */
CodeSteps code_decode(const uint8_t *bytes, size_t size, uint64_t address, void **disassembler, Arena *arena);
/* It may be NULL. */
void code_free_disassembler(void *disassembler);
