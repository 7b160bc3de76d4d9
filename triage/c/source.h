/* A whole C program that runs a restricted case. */
#pragma once

#include "triage/c/input.h"

/* With this defined, the program takes its arrays from the heap, so that tools can check them. */
#define C_WITHOUT_GUARD_PAGES "NO_GUARD_PAGES"

/* The program prints what the case returns, what it passes to unknown functions, and what it leaves in
 * memory. Whether that run is free of undefined behaviour is for the caller to find out. Without an input,
 * there is no main. */
const char *c_source(const IrCase *restricted, const CInput *input, Arena *arena);
