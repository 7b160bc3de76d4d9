/* A vector is one of clang's extended vectors. A comparison of those gives a signed mask, and a cast keeps
 * the bits, so both go through __builtin_convertvector. */
#include "triage/c/patterns.h"

#define CONVERT(what) "__builtin_convertvector(" what ", $U)"
#define ELEMENTWISE(call) "__builtin_elementwise_" call
#define CHECKED(name, type, operands) \
    {.on_scalars = "({ " type " t; _Bool o = __builtin_" name "_overflow(" operands ", &t); ($U){t, o}; })"}
#define ON_ALL(pattern) {(pattern), .on_vectors = (pattern), .on_masks = (pattern)}
#define ON_BOTH(pattern) .on_scalars = (pattern), .on_vectors = (pattern)

typedef struct {
    const char *on_scalars, *on_vectors;
    const char *on_masks; /* where the first operand is a vector of i1 */
    IrFlags flag;
    const char *with_flag; /* on scalars */
} Patterns;

static const Patterns patterns[IR_OP_COUNT] = {
    [OP_ADD] = {ON_BOTH("$0 + $1"), .flag = IR_NSW, .with_flag = "$a + $b"},
    [OP_SUB] = {ON_BOTH("$0 - $1"), .flag = IR_NSW, .with_flag = "$a - $b"},
    [OP_MUL] = {ON_BOTH("$0 * $1"), .flag = IR_NSW, .with_flag = "$a * $b"},
    [OP_UDIV] = {ON_BOTH("$0 / $1")},
    [OP_SDIV] = {"$a / $b", .on_vectors = "($U)($a / $b)"},
    [OP_UREM] = {ON_BOTH("$0 % $1")},
    [OP_SREM] = {"$a % $b", .on_vectors = "($U)($a % $b)"},
    [OP_SHL] = {ON_BOTH("$0 << $1")},
    [OP_LSHR] = {ON_BOTH("$0 >> $1")},
    [OP_ASHR] = {"$a >> $1", .on_vectors = "($U)($a >> $b)"},
    [OP_AND] = {ON_BOTH("$0 & $1"), .on_masks = "$0 & $1"},
    [OP_OR] = {ON_BOTH("$0 | $1"), .on_masks = "$0 | $1"},
    [OP_XOR] = {ON_BOTH("$0 ^ $1"), .on_masks = "$0 ^ $1"},
    [OP_TRUNC] = {"($U)$0", .on_vectors = CONVERT("$0")},
    [OP_ZEXT] = {"$0", CONVERT("$0"), .on_masks = CONVERT("$0")},
    [OP_SEXT] = {"($S)$a", CONVERT("$a"), .on_masks = "-" CONVERT("$0")},
    [OP_SMIN] = {ON_BOTH("$a < $b ? $0 : $1")},
    [OP_SMAX] = {ON_BOTH("$a > $b ? $0 : $1")},
    [OP_UMIN] = {ON_BOTH("$0 < $1 ? $0 : $1")},
    [OP_UMAX] = {ON_BOTH("$0 > $1 ? $0 : $1")},
    [OP_ABS] = {ON_BOTH("$a < 0 ? -$0 : $0")},
    [OP_CTLZ] = {"__builtin_clzg($0, $W)", ELEMENTWISE("clzg($0, ($U)$W)"), .flag = IR_EDGE,
                 .with_flag = ELEMENTWISE("clzg($0)")},
    [OP_CTTZ] = {"__builtin_ctzg($0, $W)", ELEMENTWISE("ctzg($0, ($U)$W)"), .flag = IR_EDGE,
                 .with_flag = ELEMENTWISE("ctzg($0)")},
    [OP_CTPOP] = {"__builtin_popcountg($0)", .on_vectors = ELEMENTWISE("popcount($0)")},
    [OP_BSWAP] = {.on_scalars = "__builtin_bswap$W($0)"},
    [OP_BITREVERSE] = {ON_BOTH(ELEMENTWISE("bitreverse($0)"))},
    [OP_FSHL] = {ON_BOTH(ELEMENTWISE("fshl($0, $1, $2)"))},
    [OP_FSHR] = {ON_BOTH(ELEMENTWISE("fshr($0, $1, $2)"))},
    [OP_UADD_SAT] = {ON_BOTH(ELEMENTWISE("add_sat($0, $1)"))},
    [OP_SADD_SAT] = {ON_BOTH("($U)" ELEMENTWISE("add_sat($a, $b)"))},
    [OP_USUB_SAT] = {ON_BOTH(ELEMENTWISE("sub_sat($0, $1)"))},
    [OP_SSUB_SAT] = {ON_BOTH("($U)" ELEMENTWISE("sub_sat($a, $b)"))},
    [OP_UCMP] = {.on_scalars = "($0 > $1) - ($0 < $1)"},
    [OP_SCMP] = {.on_scalars = "($a > $b) - ($a < $b)"},
    [OP_UADD_OVERFLOW] = CHECKED("add", "$u", "$0, $1"),
    [OP_SADD_OVERFLOW] = CHECKED("add", "$s", "$a, $b"),
    [OP_USUB_OVERFLOW] = CHECKED("sub", "$u", "$0, $1"),
    [OP_SSUB_OVERFLOW] = CHECKED("sub", "$s", "$a, $b"),
    [OP_UMUL_OVERFLOW] = CHECKED("mul", "$u", "$0, $1"),
    [OP_SMUL_OVERFLOW] = CHECKED("mul", "$s", "$a, $b"),
    [OP_REDUCE_ADD] = {.on_vectors = "__builtin_reduce_add($0)"},
    [OP_REDUCE_MUL] = {.on_vectors = "__builtin_reduce_mul($0)"},
    [OP_REDUCE_AND] = {.on_vectors = "__builtin_reduce_and($0)", .on_masks = "__builtin_reduce_and($0)"},
    [OP_REDUCE_OR] = {.on_vectors = "__builtin_reduce_or($0)", .on_masks = "__builtin_reduce_or($0)"},
    [OP_REDUCE_XOR] = {.on_vectors = "__builtin_reduce_xor($0)", .on_masks = "__builtin_reduce_xor($0)"},
    [OP_REDUCE_SMIN] = {.on_vectors = "__builtin_reduce_min($a)"},
    [OP_REDUCE_SMAX] = {.on_vectors = "__builtin_reduce_max($a)"},
    [OP_REDUCE_UMIN] = {.on_vectors = "__builtin_reduce_min($0)"},
    [OP_REDUCE_UMAX] = {.on_vectors = "__builtin_reduce_max($0)"},
    [OP_FNEG] = {ON_BOTH("-$0")},
    [OP_FADD] = {ON_BOTH("$0 + $1")},
    [OP_FSUB] = {ON_BOTH("$0 - $1")},
    [OP_FMUL] = {ON_BOTH("$0 * $1")},
    [OP_FDIV] = {ON_BOTH("$0 / $1")},
    [OP_FREM] = {ON_BOTH(ELEMENTWISE("fmod($0, $1)"))},
    [OP_FPTRUNC] = {"($U)$0", .on_vectors = CONVERT("$0")},
    [OP_FPEXT] = {"$0", .on_vectors = CONVERT("$0")},
    [OP_FPTOUI] = {"($U)$0", .on_vectors = CONVERT("$0")},
    [OP_FPTOSI] = {"($S)$0", .on_vectors = "($U)__builtin_convertvector($0, $S)"},
    [OP_UITOFP] = {"($U)$0", CONVERT("$0"), .on_masks = CONVERT("$0")},
    [OP_SITOFP] = {"($U)$a", .on_vectors = CONVERT("$a")},
    [OP_FABS] = {"__builtin_fabs$f($0)", .on_vectors = ELEMENTWISE("abs($0)")},
    [OP_COPYSIGN] = {"__builtin_copysign$f($0, $1)", .on_vectors = ELEMENTWISE("copysign($0, $1)")},
    [OP_MINNUM] = {ON_BOTH(ELEMENTWISE("minnum($0, $1)"))},
    [OP_MAXNUM] = {ON_BOTH(ELEMENTWISE("maxnum($0, $1)"))},
    [OP_MINIMUM] = {ON_BOTH(ELEMENTWISE("minimum($0, $1)"))},
    [OP_MAXIMUM] = {ON_BOTH(ELEMENTWISE("maximum($0, $1)"))},
    [OP_MINIMUMNUM] = {ON_BOTH(ELEMENTWISE("minimumnum($0, $1)"))},
    [OP_MAXIMUMNUM] = {ON_BOTH(ELEMENTWISE("maximumnum($0, $1)"))},
    [OP_SQRT] = {ON_BOTH(ELEMENTWISE("sqrt($0)"))},
    [OP_FMA] = {ON_BOTH(ELEMENTWISE("fma($0, $1, $2)"))},
    [OP_FLOOR] = {"__builtin_floor$f($0)", .on_vectors = ELEMENTWISE("floor($0)")},
    [OP_CEIL] = {"__builtin_ceil$f($0)", .on_vectors = ELEMENTWISE("ceil($0)")},
    [OP_FTRUNC] = {"__builtin_trunc$f($0)", .on_vectors = ELEMENTWISE("trunc($0)")},
    [OP_ROUND] = {"__builtin_round$f($0)", .on_vectors = ELEMENTWISE("round($0)")},
    [OP_RINT] = {"__builtin_rint$f($0)", .on_vectors = ELEMENTWISE("rint($0)")},
    [OP_SELECT] = {ON_BOTH("$0 ? $1 : $2"), .on_masks = "$0 ? $1 : $2"},
    [OP_FREEZE] = {ON_BOTH("$0"), .on_masks = "$0"},
    [OP_BITCAST] = {ON_BOTH("__builtin_bit_cast($U, $0)"), .on_masks = "__builtin_bit_cast($U, $0)"},
    [OP_EXTRACT_ELEMENT] = {.on_vectors = "$0[$1]", .on_masks = "$0[$1]"},
    /* clang 22 writes invalid IR for an assignment to a lane of a mask. */
    [OP_INSERT_ELEMENT] = {.on_vectors = "$0; $R[$2] = $1"},
    [OP_SHUFFLE] = {.on_vectors = "__builtin_shufflevector($0, $1, $M)",
                    .on_masks = "__builtin_shufflevector($0, $1, $M)"},
    [OP_EXTRACT_VALUE] = ON_ALL("$0$P"),
    [OP_INSERT_VALUE] = ON_ALL("$0; $R$P = $1"),
    [OP_LOAD] = ON_ALL("*($T *)$0"),
    [OP_STORE] = ON_ALL("*($T *)$1 = $0"),
    [OP_GEP] = {.on_scalars = "$A"},
    [OP_PTRTOINT] = {.on_scalars = "($U)(unsigned long)$0"},
    [OP_MEMSET] = {.on_scalars = "__builtin_memset($0, $1, $2)"},
    [OP_MEMCPY] = {.on_scalars = "__builtin_memcpy($0, $1, $2)"},
    [OP_MEMMOVE] = {.on_scalars = "__builtin_memmove($0, $1, $2)"},
    [OP_ASSUME] = {.on_scalars = "__builtin_assume($0)"},
};

#define COMPARISON(pattern) {(pattern), .on_vectors = CONVERT(pattern)}

static const Patterns integer_comparisons[IR_ICMP_PREDICATES] = {
    COMPARISON("$0 == $1"), COMPARISON("$0 != $1"), COMPARISON("$0 > $1"), COMPARISON("$0 >= $1"),
    COMPARISON("$0 < $1"),  COMPARISON("$0 <= $1"), COMPARISON("$a > $b"), COMPARISON("$a >= $b"),
    COMPARISON("$a < $b"),  COMPARISON("$a <= $b")};
static const Patterns float_comparisons[IR_FCMP_PREDICATES] = {
    {.on_scalars = "0"},
    COMPARISON("$0 == $1"),
    COMPARISON("$0 > $1"),
    COMPARISON("$0 >= $1"),
    COMPARISON("$0 < $1"),
    COMPARISON("$0 <= $1"),
    {"__builtin_islessgreater($0, $1)", .on_vectors = CONVERT("($0 < $1) | ($0 > $1)")},
    {"!__builtin_isunordered($0, $1)", .on_vectors = CONVERT("($0 == $0) & ($1 == $1)")},
    {"__builtin_isunordered($0, $1)", .on_vectors = CONVERT("($0 != $0) | ($1 != $1)")},
    {"!__builtin_islessgreater($0, $1)", .on_vectors = CONVERT("!($0 < $1) & !($0 > $1)")},
    COMPARISON("!($0 <= $1)"),
    COMPARISON("!($0 < $1)"),
    COMPARISON("!($0 >= $1)"),
    COMPARISON("!($0 > $1)"),
    COMPARISON("$0 != $1"),
    {.on_scalars = "1"}};

static const Patterns lowest_bit = {"$0 & 1", .on_vectors = CONVERT("$0 & 1")};
static const Patterns sum_of_bits = {"$0 ^ $1", .on_masks = "$0 ^ $1"};
static const Patterns class_test = {.on_scalars = "__builtin_isfpclass($0, $I)"};
static const Patterns none;

/* C makes a _Bool by comparing with zero, where LLVM keeps the lowest bit. So the usual patterns hold only
 * for the operations that also work on masks. */
static const Patterns *patterns_giving_i1(const IrValue *value) {
    switch (value->op) {
    case OP_ICMP:
        return &integer_comparisons[value->immediate];
    case OP_FCMP:
        return &float_comparisons[value->immediate];
    case OP_IS_FPCLASS:
        return &class_test;
    case OP_TRUNC:
        return &lowest_bit;
    case OP_ADD:
    case OP_SUB:
        return &sum_of_bits;
    case OP_MUL:
        return &patterns[OP_AND];
    default:
        return patterns[value->op].on_masks ? &patterns[value->op] : &none;
    }
}

const char *c_pattern(const IrFunction *function, const IrValue *value) {
    const Patterns *row = value->type.width == 1 ? patterns_giving_i1(value) : &patterns[value->op];
    IrType first = value->operand_count ? ir_operand(function, value, 0)->type : value->type;
    if (ir_is_vector(first))
        return first.width == 1 ? row->on_masks : row->on_vectors;
    return value->flags & row->flag ? row->with_flag : row->on_scalars;
}

IrFlags c_pattern_flags(const IrValue *value) {
    if (value->op == OP_GEP)
        return IR_INBOUNDS;
    if (value->op == OP_LOAD || value->op == OP_STORE)
        return value->flags & IR_VOLATILE;
    return value->type.count || value->type.width == 1 ? 0 : value->flags & patterns[value->op].flag;
}
