/* Coverage of the loaded LLVM, as it comes in any package: by breakpoints that each fire once.
 *
 * A block is the entry of a function, or one side of a conditional jump. The table of blocks is in memory
 * that children share, so each function is disassembled only once, and each block is new to only one of
 * them. */
#pragma once

#include "base/error.h"

enum { COVERAGE_MAX_BLOCKS = 1 << 20 };

typedef struct CoverageTable CoverageTable;
typedef uint32_t CoverageBlock;
typedef VEC(CoverageBlock) CoverageBlocks;

/* NULL, and why, where breakpoints cannot work. It lasts as long as the process. */
CoverageTable *coverage_table_new(Error *error);
/* How many blocks have been credited. */
uint64_t coverage_count(const CoverageTable *table);

/* Sets breakpoints in this process's own copy of LLVM, for good. From then on it must not use LLVM's file
 * routines, which block signals. The rest of this header is for that process. */
void coverage_start(CoverageTable *table);

/* The blocks that passes have reached since the last call. Their breakpoints are gone. */
CoverageBlocks coverage_take(Arena *arena);
/* Sets breakpoints in the functions that these blocks are the entries of, and on all that other processes
 * have found. True if any of these functions was new. */
bool coverage_look_inside(CoverageBlocks blocks);
void coverage_rearm(CoverageBlocks blocks);

/* The case that LLVM seemed to be working on when it last reached the block; or SIZE_MAX. */
size_t coverage_suspect(CoverageBlock block);

bool coverage_is_credited(CoverageBlock block);
/* False if it was credited already. */
bool coverage_credit(CoverageBlock block);
/* The same in every process that has this build of LLVM. */
uint32_t coverage_address(CoverageBlock block);
