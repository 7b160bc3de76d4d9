/* The types of the library functions that the oracle knows something of. A declaration that has such a name
 * and another type is some other function. */
#include "oracle/lower/library_facts.h"

/* A prototype has a letter for the result and for each parameter: v for void, i for int, l for long, z for
 * size_t, p for a pointer, f for the float that the name says, and a dot for variable arguments. */
static const struct {
    const char *prototype, *names;
} prototypes[] = {
    {"ff",
     "fabs* floor* ceil* trunc* round* roundeven* rint* nearbyint* cbrt* acos* acosh* asin* asinh* atan* atanh* cos* "
     "cosh* erf* exp* exp10* exp2* expm1* log* log10* log1p* log2* logb* sin* sinh* sqrt* tan* tanh* tgamma*"},
    {"fff",
     "copysign* fmin* fmax* fminimum_num* fmaximum_num* atan2* fdim* fmod* hypot* nextafter* pow* remainder*"},
    {"if", "ilogb*"},
    {"ffi", "ldexp* scalbn*"},
    {"ffl", "scalbln*"},
    {"ffp", "frexp* modf*"},
    {"fffp", "remquo*"},
    {"vfpp", "sincos*"},
    {"fp", "nan* atof"},
    {"fpp", "strtod strtof strtold"},
    {"v", "abort __stack_chk_fail _ZSt9terminatev"},
    {"i", "getchar getchar_unlocked"},
    {"vi", "exit _Exit"},
    {"ii", "abs ffs fls isascii isdigit toascii htonl htons ntohl ntohs putchar putchar_unlocked"},
    {"il", "ffsl ffsll"},
    {"ll", "labs llabs"},
    {"vp", "free _ZdlPv _ZdaPv perror rewind clearerr"},
    {"vpz", "bzero _ZdlPvm _ZdaPvm _ZdlPvj _ZdaPvj"},
    {"vpp", "setbuf"},
    {"vppz", "bcopy"},
    {"vpzzp", "qsort"},
    {"vppip", "__assert_fail"},
    {"ip", "atoi puts remove unlink getc fgetc getc_unlocked fflush fclose feof ferror fileno"},
    {"ip.", "printf scanf"},
    {"ipp", "strcmp strcasecmp strcoll vprintf vscanf rename fputs fputs_unlocked"},
    {"ipp.", "fprintf fscanf sprintf sscanf"},
    {"ippp", "vfprintf vfscanf vsprintf vsscanf"},
    {"ippz", "strncmp memcmp bcmp strncasecmp"},
    {"ippiz", "setvbuf"},
    {"ipzp.", "snprintf"},
    {"ipzpp", "vsnprintf"},
    {"ipli", "fseek fseeko"},
    {"iip", "putc fputc ungetc putc_unlocked fputc_unlocked"},
    {"zp", "strlen wcslen"},
    {"lp", "atol atoll ftell ftello"},
    {"zpz", "strnlen"},
    {"zpp", "strspn strcspn"},
    {"lppi", "strtol strtoll strtoul strtoull"},
    {"zpzzp", "fread fwrite"},
    {"zipz", "read write"},
    {"zipzl", "pread pwrite"},
    {"pz", "malloc _Znwm _Znam _Znwj _Znaj"},
    {"pzz", "calloc aligned_alloc"},
    {"pp", "getenv strdup"},
    {"ppi", "strchr strrchr"},
    {"ppz", "realloc strndup"},
    {"ppp", "strstr strpbrk strcpy stpcpy strcat strtok fopen"},
    {"ppiz", "memchr memrchr memset"},
    {"ppip", "fgets"},
    {"pppz", "strncpy stpncpy strncat memcpy mempcpy memmove"},
    {"pppiz", "memccpy"},
    {"pppp", "strtok_r"},
};

static bool fits(const IrCase *subject, char letter, IrType type, unsigned float_width) {
    if (type.count)
        return false;
    switch (letter) {
    case 'v':
        return type.kind == IR_VOID;
    case 'i':
        return type.kind == IR_INTEGER && type.width == 32;
    case 'z':
        return type.kind == IR_INTEGER && type.width == subject->layout.pointer_width;
    case 'l':
        return type.kind == IR_INTEGER && (type.width == 32 || type.width == 64);
    case 'f':
        return type.kind == IR_FLOAT && type.width == float_width;
    default:
        return letter == 'p' && type.kind == IR_POINTER;
    }
}

bool library_has_prototype(const IrFunction *declared) {
    const char *name = declared->name;
    for (size_t i = 0; i < COUNT_OF(prototypes); i++) {
        const char *prototype = prototypes[i].prototype;
        if (!library_lists(prototypes[i].names, name, declared->owner->arena))
            continue;
        bool is_single = string_ends_with(name, "f") && !string_in_list(name, "erf modf atof");
        bool is_fit = !declared->convention && strcspn(prototype, ".") == 1 + declared->argument_count &&
                      string_ends_with(prototype, ".") == declared->is_variadic &&
                      fits(declared->owner, *prototype, declared->result, is_single ? 32 : 64);
        for (IrRef ref = 0; is_fit && ref < declared->argument_count; ref++)
            is_fit =
                fits(declared->owner, prototype[1 + ref], ir_value(declared, ref)->type, is_single ? 32 : 64);
        return is_fit;
    }
    return false;
}
