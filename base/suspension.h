/* Ctrl-Z. Children lead process groups of their own, so the terminal does not stop them. */
#pragma once

/* From now on SIGTSTP also stops all descendants, until this process is continued. */
void suspension_include_descendants(void);
/* For how long the command has been stopped in that way. Its forked children get the same answer. */
double suspension_seconds(void);
