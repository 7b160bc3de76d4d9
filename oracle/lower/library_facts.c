/* The facts come from the C standard and POSIX. As in LLVM, no function unwinds unless it takes a callback.
 */
#include "oracle/lower/library_facts.h"

#include "ir/release.h"

enum {
    ENDS = IR_NOUNWIND | IR_WILLRETURN | IR_MUSTPROGRESS,
    QUIET = ENDS | IR_NOFREE | IR_NOSYNC | IR_NORECURSE | IR_NOCALLBACK,
    ARGUMENTS = IR_READS_ARGUMENTS | IR_WRITES_ARGUMENTS,
    HEAP = IR_READS_INACCESSIBLE | IR_WRITES_INACCESSIBLE,
    ANYTHING = IR_READS | IR_WRITES,
};

typedef struct {
    unsigned marks, accesses;
    bool is_strict;     /* it takes and gives neither undef nor poison */
    const char *traits; /* or NULL */
} Conduct;

#define MALLOC_FAMILY " \"alloc-family\"=\"malloc\""

static const Conduct pure = {.marks = QUIET};
static const Conduct math = {QUIET, IR_WRITES_OTHER, .traits = " memory(errnomem: write)"};
static const Conduct math_with_output = {QUIET, IR_WRITES_OTHER | IR_WRITES_ARGUMENTS,
                                         .traits = " memory(argmem: write, errnomem: write)"};
static const Conduct splitting = {QUIET, .accesses = IR_WRITES_ARGUMENTS};
static const Conduct searching = {QUIET, .accesses = IR_READS_ARGUMENTS};
static const Conduct copying = {QUIET, .accesses = ARGUMENTS};
static const Conduct with_locale = {QUIET, .accesses = IR_READS};
static const Conduct parsing = {QUIET, .accesses = ANYTHING};
static const Conduct of_streams = {IR_NOUNWIND | IR_NOFREE, ANYTHING, .is_strict = true};
static const Conduct of_descriptors = {IR_NOFREE, ANYTHING, .is_strict = true};
static const Conduct calling_back = {0, ANYTHING, .is_strict = true};
static const Conduct closing = {IR_NOUNWIND, ANYTHING, .is_strict = true};
static const Conduct of_environment = {IR_NOUNWIND | IR_NOFREE, IR_READS, .is_strict = true};
static const Conduct ending = {IR_NORETURN, .accesses = ANYTHING};
static const Conduct aborting = {IR_NORETURN | IR_NOFREE | IR_NOUNWIND, .accesses = ANYTHING};
static const Conduct of_malloc = {ENDS | IR_NOFREE, HEAP, true,
                                  " allockind(\"alloc,uninitialized\") allocsize(0)" MALLOC_FAMILY};
static const Conduct of_calloc = {ENDS | IR_NOFREE, HEAP, true,
                                  " allockind(\"alloc,zeroed\") allocsize(0,1)" MALLOC_FAMILY};
static const Conduct of_aligned_alloc = {
    ENDS | IR_NOFREE, HEAP, true, " allockind(\"alloc,uninitialized,aligned\") allocsize(1)" MALLOC_FAMILY};
static const Conduct of_realloc = {ENDS, HEAP | ARGUMENTS, true,
                                   " allockind(\"realloc\") allocsize(1)" MALLOC_FAMILY};
static const Conduct of_free = {ENDS, HEAP | ARGUMENTS, true, " allockind(\"free\")" MALLOC_FAMILY};
static const Conduct of_strdup = {ENDS | IR_NOFREE, HEAP | ARGUMENTS, .traits = MALLOC_FAMILY};
static const Conduct of_new = {0, ANYTHING, .is_strict = true, .traits = " allocsize(0)"};
static const Conduct of_delete = {IR_NOUNWIND, .accesses = ANYTHING};

/* `uses` has a word for the result and then for each parameter, with a letter for each fact: see `marks_of`.
 * Each name also needs a row in prototypes.c. */
typedef struct {
    const char *names;
    const Conduct *conduct;
    const char *uses;
} Facts;

static const Facts facts[] = {
    {"abs labs llabs ffs ffsl ffsll fls isascii isdigit toascii htonl htons ntohl ntohs fabs* copysign* floor* ceil* "
     "trunc* round* roundeven* rint* nearbyint* fmin* fmax* fminimum_num* fmaximum_num* cbrt*",
     &pure, "-"},
    {"acos* acosh* asin* asinh* atan* atan2* atanh* cos* cosh* erf* exp* exp10* exp2* expm1* fdim* fmod* hypot* ilogb* "
     "ldexp* log* log10* log1p* log2* logb* nextafter* pow* remainder* scalbln* scalbn* sin* sinh* sqrt* "
     "tan* tanh* tgamma*",
     &math, "-"},
    {"frexp* modf*", &splitting, "- - wc"},
    {"remquo*", &math_with_output, "- - - wc"},
    {"sincos*", &math_with_output, "- - wc wc"},
    {"strlen strnlen wcslen nan*", &searching, "- rc"},
    {"strchr strrchr memchr memrchr", &searching, "- r"},
    {"strcmp strncmp memcmp bcmp strspn strcspn", &searching, "- rc rc"},
    {"strstr strpbrk", &searching, "- r rc"},
    {"strcpy strncpy memcpy", &copying, "- wax rca"},
    {"stpcpy stpncpy mempcpy memccpy", &copying, "- wa rca"},
    {"strcat strncat", &copying, "- ax rca"},
    {"memmove", &copying, "- wx rc"},
    {"memset", &splitting, "- wx"},
    {"bzero", &splitting, "- wc"},
    {"bcopy", &copying, "- rc wc"},
    {"atoi atol atoll atof", &with_locale, "- rc"},
    {"strcasecmp strncasecmp strcoll", &with_locale, "- rc rc"},
    {"strtol strtoll strtoul strtoull strtod strtof strtold", &parsing, "- r c"},
    {"strtok strtok_r", &parsing, "- - rc"},
    {"getenv", &of_environment, "- rc"},
    {"putchar getchar putchar_unlocked getchar_unlocked", &of_streams, "-"},
    {"printf puts perror vprintf scanf vscanf remove unlink", &of_streams, "- rc"},
    {"fprintf vfprintf fscanf vfscanf", &of_streams, "- c rc"},
    {"sprintf vsprintf", &of_streams, "- wca rc"},
    {"snprintf vsnprintf", &of_streams, "- wca - rc"},
    {"sscanf vsscanf rename", &of_streams, "- rc rc"},
    {"fputs fputs_unlocked", &of_streams, "- rc c"},
    {"putc fputc ungetc putc_unlocked fputc_unlocked", &of_streams, "- - c"},
    {"getc fgetc getc_unlocked fflush feof ferror fileno fseek fseeko ftell ftello rewind clearerr",
     &of_streams, "- c"},
    {"fclose setbuf setvbuf", &closing, "- c"},
    {"fgets", &of_streams, "- w - c"},
    {"fread", &of_streams, "- wc - - c"},
    {"fwrite", &of_streams, "- rc - - c"},
    {"fopen", &of_streams, "a rc rc"},
    {"read pread", &of_descriptors, "- - c"},
    {"write pwrite", &of_descriptors, "- - rc"},
    {"qsort", &calling_back, "- - - - c"},
    {"exit _ZSt9terminatev", &ending, "-"},
    {"_Exit abort __assert_fail __stack_chk_fail", &aborting, "-"},
    {"malloc", &of_malloc, "a"},
    {"calloc", &of_calloc, "a"},
    {"aligned_alloc", &of_aligned_alloc, "a g"},
    {"realloc", &of_realloc, "a pc"},
    {"free", &of_free, "- pc"},
    {"strdup strndup", &of_strdup, "a rc"},
    {"_Znwm _Znam _Znwj _Znaj", &of_new, "a"},
    {"_ZdlPv _ZdaPv _ZdlPvm _ZdaPvm _ZdlPvj _ZdaPvj", &of_delete, "-"},
};

static unsigned marks_of(char letter) {
    static const unsigned marks[] = {['a'] = IR_NOALIAS,    ['c'] = IR_NO_CAPTURE | IR_NO_ADDRESS_CAPTURE,
                                     ['g'] = IR_ALLOCALIGN, ['p'] = IR_ALLOCPTR,
                                     ['r'] = IR_NO_WRITE,   ['w'] = IR_NO_READ,
                                     ['x'] = IR_RETURNED};
    return marks[(unsigned char)letter];
}

bool library_lists(const char *names, const char *name, Arena *arena) {
    bool has_suffix = string_ends_with(name, "f") || string_ends_with(name, "l");
    return string_in_list(name, names) || string_in_list(string_format(arena, "%s*", name), names) ||
           (has_suffix && string_in_list(string_format(arena, "%.*s*", (int)strlen(name) - 1, name), names));
}

/* NULL if nothing is known. */
static const Facts *facts_about(const char *name, Arena *arena) {
    for (const Facts *row = facts; row < facts + COUNT_OF(facts); row++)
        if (library_lists(row->names, name, arena))
            return row;
    return NULL;
}

bool library_is_mistyped(const IrFunction *declared) {
    return facts_about(declared->name, declared->owner->arena) && !library_has_prototype(declared);
}

static IrEffects effects_of(const Facts *known) {
    return (IrEffects){known->conduct->marks, ANYTHING & ~known->conduct->accesses,
                       .traits = known->conduct->traits};
}

/* A declaration of the wrong type gets no fact that does not fit it. */
static IrAttributes attributes_of(const Facts *known, const IrFunction *declared, unsigned slot) {
    StringList words = string_split(declared->owner->arena, known->uses, " ");
    IrAttributes attributes = {.marks = known->conduct->is_strict ? IR_NOUNDEF : 0};
    for (const char *letter = slot - SLOT_RESULT < words.count ? words.items[slot - SLOT_RESULT] : "";
         *letter; letter++)
        attributes.marks |= marks_of(*letter);
    for (IrRows rows = ir_rows_on((IrHolder){.attributes = &attributes}); rows;) {
        IrRow row = ir_take_row(&rows);
        if (!ir_row_fits(row, holder_in_signature(declared, slot).type, IR_NEWEST_RELEASE))
            ir_drop_attributes(&attributes, (IrRows)1 << row);
    }
    return attributes;
}

bool library_row_is_true(const IrFunction *declared, unsigned slot, IrHolder holder, IrRow row) {
    const Facts *known = facts_about(declared->name, declared->owner->arena);
    if (!known)
        return false;
    IrEffects effects = effects_of(known);
    IrAttributes attributes = slot == SLOT_WHOLE ? ir_no_attributes : attributes_of(known, declared, slot);
    if (row == ROW_MEMORY_APART && !(known->conduct->accesses & ~(unsigned)ARGUMENTS))
        row = ROW_MEMORY; /* it touches nothing that can be set apart */
    return ir_row_is_implied((IrHolder){&attributes, &effects, .type = holder.type}, holder, row,
                             declared->owner->arena);
}

/* To pass undef is wrong in C, but IR has no such rule until one side says so. */
void library_add_facts(IrFunction *declared, const IrFunction *twin) {
    const Facts *known = facts_about(declared->name, declared->owner->arena);
    if (!known)
        return;
    declared->effects.marks |= effects_of(known).marks;
    declared->effects.forbidden |= effects_of(known).forbidden;
    for (unsigned slot = SLOT_RESULT; slot < SLOT_FIRST_OPERAND + declared->argument_count; slot++) {
        const IrAttributes *theirs = twin ? holder_in_signature(twin, slot).attributes : NULL;
        unsigned unsaid = theirs && theirs->marks & IR_NOUNDEF ? 0 : IR_NOUNDEF;
        (slot == SLOT_RESULT ? &declared->result_attributes
                             : ir_edit_attributes(declared, slot - SLOT_FIRST_OPERAND))
            ->marks |= attributes_of(known, declared, slot).marks & ~unsaid;
    }
}
