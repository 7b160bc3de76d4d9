/* Coverage of the linked LLVM, as it comes in any package: by breakpoints that each fire once.
 *
 * A site is the entry of a function, or one side of a conditional jump. The table of sites is in memory that
 * children share, so each function is disassembled only once, and each site is new to only one of them. */
#pragma once

#include "base/error.h"

enum { COVERAGE_MAX_SITES = 1 << 20 };

typedef struct CoverageTable CoverageTable;
typedef uint32_t CoverageSite;
typedef VEC(CoverageSite) CoverageSites;

/* NULL, and why, where breakpoints cannot work. It lasts as long as the process. */
CoverageTable *coverage_table_new(Error *error);
/* How many sites have been claimed. */
uint64_t coverage_count(const CoverageTable *table);

/* Sets breakpoints in this process's own copy of LLVM, for good. From then on it must not use LLVM's file
 * routines, which block signals. The rest of this header is for that process. */
void coverage_start(CoverageTable *table);

/* Only what is reached between these two counts, and linked.c puts them around the passes. `functions` are
 * LLVM's objects for the cases of the batch. */
void coverage_begin_recording(const void *const *functions, size_t count);
void coverage_end_recording(void);

/* The sites that were reached since the last call. Their breakpoints are gone. */
CoverageSites coverage_take(Arena *arena);
/* Sets breakpoints in the functions that these sites are the entries of, and on all that other processes have
 * found. True if any of these functions was new. */
bool coverage_look_inside(CoverageSites sites);
void coverage_rearm(CoverageSites sites);

/* The case that LLVM seemed to be working on when it last reached the site; or SIZE_MAX. */
size_t coverage_suspect(CoverageSite site);

bool coverage_is_claimed(CoverageSite site);
/* False if it was claimed already. */
bool coverage_claim(CoverageSite site);
/* The same in every process that has this build of LLVM. */
uint32_t coverage_address(CoverageSite site);
