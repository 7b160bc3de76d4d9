// expect: defined
// errno, random numbers and a va_list that is passed on are as the real library has them
#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
static void say(double skipped, const char *format, ...) {
    va_list list;
    va_start(list, format);
    vprintf(format, list);
    va_end(list);
}
int main(void) {
    volatile float side = 3e30f;
    volatile float area = powf(side, 2.5f);
    printf("%d %d\n", errno == ERANGE, rand());
    say(1, "%d %f %ld %s %d %d %d %d %f\n", 1, 2.0, 3L, "4", 5, 6, 7, 8, 9.0);
}
