/* The names under which LLVM knows functions of the C and C++ libraries. It folds calls to them by what they
 * do, so they cannot stand for "some unknown function". */
#include "ir/ir.h"

/* Each also comes with the suffixes f and l. */
static const char math[] =
    "acos acosh asin asinh atan atan2 atanh cabs cbrt ceil copysign cos cosh erf exp exp10 exp2 expm1 fabs fdim floor "
    "fmax fmaximum_num fmin fminimum_num fmod frexp hypot ilogb ldexp log log10 log1p log2 logb modf nan nearbyint "
    "nextafter nexttoward pow remainder remquo rint round roundeven scalbln scalbn sin sincos sinh sqrt tan tanh tgamma trunc";

/* Each also comes with the suffixes 64 and _unlocked. */
static const char others[] =
    "abort abs access aligned_alloc atexit atof atoi atol atoll bcmp bcopy bzero calloc chmod chown clearerr closedir "
    "ctermid execl execle execlp execv execvP execve execvp execvpe exit fclose fdopen feof ferror fflush ffs ffsl ffsll "
    "fgetc fgetpos fgets fileno fiprintf flockfile fls flsl flsll fopen fork fprintf fputc fputs fread free fscanf fseek "
    "fseeko fsetpos fstat fstatvfs ftell ftello ftrylockfile funlockfile fwrite getc getchar getenv getitimer getlogin_r "
    "getpwnam gets gettimeofday htonl htons iprintf isascii isdigit labs lchown llabs lstat malloc memalign memccpy memchr "
    "memcmp memcpy memmove mempcpy memrchr memset memset_pattern16 memset_pattern4 memset_pattern8 mkdir mktime ntohl ntohs "
    "open opendir pclose perror popen posix_memalign pread printf putc putchar puts pvalloc pwrite qsort read readlink "
    "realloc reallocarray reallocf realpath remove rename rewind rmdir scanf setbuf setitimer setvbuf siprintf snprintf "
    "sprintf sscanf stat statvfs stpcpy stpncpy strcasecmp strcat strchr strcmp strcoll strcpy strcspn strdup strlcat "
    "strlcpy strlen strncasecmp strncat strncmp strncpy strndup strnlen strpbrk strrchr strspn strstr strtod strtof strtok "
    "strtok_r strtol strtold strtoll strtoul strtoull strxfrm system times tmpfile toascii uname ungetc unlink unsetenv "
    "utime utimes valloc vec_calloc vec_free vec_malloc vec_realloc vfprintf vfscanf vprintf vscanf vsnprintf vsprintf "
    "vsscanf wcslen write _Exit _ZSt9terminatev";

static bool is_listed(const char *name, const char *suffix, const char *list, Arena *arena) {
    return string_ends_with(name, suffix) &&
           string_in_list(arena_substring(arena, name, strlen(name) - strlen(suffix)), list);
}

bool ir_names_library_function(const char *name, Arena *arena) {
    /* The implementations' own names, and operator new and delete. */
    static const char *const prefixes[] = {"__", "_IO_", "_Zn", "_Zd", "??"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (string_starts_with(name, prefixes[i]))
            return true;
    return is_listed(name, "", math, arena) || is_listed(name, "f", math, arena) ||
           is_listed(name, "l", math, arena) || is_listed(name, "", others, arena) ||
           is_listed(name, "64", others, arena) || is_listed(name, "_unlocked", others, arena);
}
