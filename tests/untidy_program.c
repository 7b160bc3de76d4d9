/* A program for rewind_test. It prints what it finds in each kind of memory, changes all of that, and then
 * ends as the letter on its standard input says. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { BYTES = 1 << 16 };

static char *map(void) {
    return mmap(NULL, BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

int main(void) {
    static volatile char global;
    volatile char local = 0;
    char *early = map();
    char letter = 0;
    if (read(STDIN_FILENO, &letter, 1) != 1)
        return EXIT_FAILURE;
    char *late = map();
    char *heap = sbrk(BYTES);
    sigset_t blocked;
    sigset_t before;
    sigfillset(&blocked);
    sigprocmask(SIG_BLOCK, letter == 'b' ? &blocked : NULL, &before);
    char line[128];
    int length = snprintf(line, sizeof line, "%d %d %d %d %d %d %p %p", global++, local++, early[1]++,
                          late[1]++, heap[1]++, sigismember(&before, SIGUSR1), (void *)late, (void *)heap);
    if (write(STDERR_FILENO, line, (size_t)length) != length)
        return EXIT_FAILURE;
    munmap(early, BYTES);
    if (letter == 'a')
        abort();
    if (letter == 'c')
        close(STDOUT_FILENO);
    while (letter == 'l')
        global++;
    return letter == 'f' ? 3 : 0;
}
