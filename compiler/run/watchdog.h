/* Watches a process in which the loaded LLVM runs. If that crashes, or is stuck on one case, the process
 * ends, and prints what opt_failure needs to know. */
#pragma once

/* A case is stuck once it has had so much CPU time; with 0, it never is. A later call changes the limit. */
void watchdog_start(double seconds_for_a_case);
