/* Integer arithmetic over a column, written once for any size of word.
 *
 * The file that includes this supplies Word, SignedWord, get, put, KERNEL and KERNEL_ROWS. The loops have no
 * branches, so that the compiler turns them into vector code. */

enum { WORD_BITS = 8 * sizeof(Word) };

/* The width that an operation works at. */
typedef struct {
    unsigned bits;
    Word mask, sign;
} Width;

static inline Width width_of(IrType type) {
    return (Width){type.width, (Word)ir_all_ones(type.width), (Word)ir_sign_bit(type.width)};
}

static inline SignedWord as_signed(Word word, Width width) {
    return (SignedWord)((word ^ width.sign) - width.sign);
}

static inline Word when(bool condition) {
    return -(Word)condition;
}

static inline Word pick(bool condition, Word yes, Word no) {
    return no ^ ((yes ^ no) & when(condition));
}

static inline Word shift_left(Word word, Word amount, Width width) {
    return (word << (amount % WORD_BITS)) & width.mask;
}

static inline Word shift_right(Word word, Word amount) {
    return word >> (amount % WORD_BITS);
}

static inline Word shift_right_signed(Word word, Word amount, Width width) {
    Word fill = when((word & width.sign) != 0) & width.mask;
    return shift_right(word ^ fill, amount) ^ fill;
}

static inline bool left_shift_wraps(Word a, Word b, Width width) {
    return shift_right(shift_left(a, b, width), b) != a;
}

static inline bool left_shift_wraps_signed(Word a, Word b, Width width) {
    return shift_right_signed(shift_left(a, b, width), b, width) != a;
}

static inline bool sum_wraps(Word a, Word b, Width width) {
    return ((a + b) & width.mask) < a;
}

static inline bool sum_wraps_signed(Word a, Word b, Width width) {
    return (~(a ^ b) & (a ^ (a + b)) & width.sign) != 0;
}

static inline bool difference_wraps_signed(Word a, Word b, Width width) {
    return ((a ^ b) & (a ^ (a - b)) & width.sign) != 0;
}

static inline bool product_wraps(Word a, Word b, Width width) {
    Word product = 0;
    return __builtin_mul_overflow(a, b, &product) || product > width.mask;
}

static inline Word magnitude(Word word, Width width) {
    return pick((word & width.sign) != 0, -word, word) & width.mask;
}

static inline bool product_wraps_signed(Word a, Word b, Width width) {
    Word product = 0;
    bool negative = ((a ^ b) & width.sign) != 0;
    return __builtin_mul_overflow(magnitude(a, width), magnitude(b, width), &product) ||
           product > width.sign - !negative;
}

/* The minimum if `word` is negative, else the maximum. */
static inline Word saturated(Word word, Width width) {
    return width.sign - ((word & width.sign) == 0);
}

/* Reverses the order of the word's pieces of `piece` bits, by swapping ever larger halves. */
static inline Word reverse(Word word, unsigned piece, Width width) {
#pragma GCC unroll 8
    for (unsigned half = piece; half < WORD_BITS; half *= 2) {
        Word lower_halves = ~(Word)0 / (((Word)1 << half) + 1);
        word = (word & lower_halves) << half | ((word >> half) & lower_halves);
    }
    return word >> (WORD_BITS - width.bits);
}

static inline Word funnel(Word high, Word low, Word left, Width width) {
    return (shift_left(high, left, width) & when(left < width.bits)) |
           (shift_right(low, width.bits - left) & when(left != 0));
}

/* Sets each row of the result to `value`, which is poison where `broken` holds. Both may use a, b and c. */
#define EACH_ROW(value, broken)                                                                      \
    for (unsigned row = 0; row < KERNEL_ROWS; row++) {                                               \
        __attribute__((unused)) Word a = get(first, row), b = get(second, row), c = get(third, row); \
        put(out, row, (Word)(value) & result_mask);                                                  \
        out->state[row] |= (uint8_t)(broken);                                                        \
    }

#define KERNEL_PARAMETERS                                                                        \
    const LaneOperation *operation, const Column *restrict first, const Column *restrict second, \
        const Column *restrict third, Column *restrict out, Width width, Word result_mask

KERNEL static void arithmetic(KERNEL_PARAMETERS) {
    bool nuw = operation->flags & IR_NUW;
    bool nsw = operation->flags & IR_NSW;
    bool exact = operation->flags & IR_EXACT;
    switch (ir_op_underlying(operation->op)) {
    case OP_ADD:
        EACH_ROW(a + b, (nuw & sum_wraps(a, b, width)) | (nsw & sum_wraps_signed(a, b, width)))
        break;
    case OP_SUB:
        EACH_ROW(a - b, (nuw & (a < b)) | (nsw & difference_wraps_signed(a, b, width)))
        break;
    case OP_MUL:
        if (nuw || nsw)
            EACH_ROW(a * b, (nuw & product_wraps(a, b, width)) | (nsw & product_wraps_signed(a, b, width)))
        else
            EACH_ROW(a * b, false)
        break;
    case OP_SHL:
        EACH_ROW(shift_left(a, b, width), (b >= width.bits) | (nuw & left_shift_wraps(a, b, width)) |
                                              (nsw & left_shift_wraps_signed(a, b, width)))
        break;
    case OP_LSHR:
        EACH_ROW(shift_right(a, b),
                 (b >= width.bits) | (exact & (shift_left(shift_right(a, b), b, width) != a)))
        break;
    case OP_ASHR:
        EACH_ROW(shift_right_signed(a, b, width),
                 (b >= width.bits) | (exact & (shift_left(shift_right(a, b), b, width) != a)))
        break;
    case OP_AND:
        EACH_ROW(a & b, false)
        break;
    case OP_OR: {
        Word disjoint = when(operation->flags & IR_DISJOINT);
        EACH_ROW(a | b, (a & b & disjoint) != 0)
        break;
    }
    case OP_XOR:
        EACH_ROW(a ^ b, false)
        break;
    default:
        __builtin_trap();
    }
}

KERNEL static void overflows(KERNEL_PARAMETERS) {
    switch (operation->op) {
    case OP_UADD_OVERFLOW:
        EACH_ROW(sum_wraps(a, b, width), false)
        break;
    case OP_SADD_OVERFLOW:
        EACH_ROW(sum_wraps_signed(a, b, width), false)
        break;
    case OP_USUB_OVERFLOW:
        EACH_ROW(a < b, false)
        break;
    case OP_SSUB_OVERFLOW:
        EACH_ROW(difference_wraps_signed(a, b, width), false)
        break;
    case OP_UMUL_OVERFLOW:
        EACH_ROW(product_wraps(a, b, width), false)
        break;
    default:
        EACH_ROW(product_wraps_signed(a, b, width), false)
        break;
    }
}

/* A poison dividend could be the minimum, so dividing it by -1 is undefined too. */
static void divide(KERNEL_PARAMETERS) {
    bool is_signed = operation->op == OP_SDIV || operation->op == OP_SREM;
    bool wants_quotient = operation->op == OP_UDIV || operation->op == OP_SDIV;
    (void)third;
    for (unsigned row = 0; row < KERNEL_ROWS; row++) {
        Word a = get(first, row);
        Word b = get(second, row);
        bool by_minus_one = is_signed && b == width.mask;
        if (!b || second->state[row] & STATE_POISON ||
            (by_minus_one && (a == width.sign || first->state[row] & STATE_POISON)))
            operation->traps[row] |= TRAP_SURE;
        if (second->state[row] & STATE_UNCERTAIN || (by_minus_one && first->state[row] & STATE_UNCERTAIN))
            operation->traps[row] |= TRAP_POSSIBLE;
        Word dividend = is_signed ? magnitude(a, width) : a;
        Word divisor = (is_signed ? magnitude(b, width) : b) + !b;
        Word result = wants_quotient ? dividend / divisor : dividend % divisor;
        bool negative = is_signed && (wants_quotient ? a ^ b : a) & width.sign;
        put(out, row, pick(negative, -result, result) & result_mask);
        out->state[row] |= operation->flags & IR_EXACT && dividend % divisor;
    }
}

KERNEL static void order(KERNEL_PARAMETERS) {
    IrOp op = operation->op;
    unsigned predicate = operation->immediate;
    /* Flipping the sign bits turns signed order into unsigned order. */
    bool is_signed =
        op == OP_SMIN || op == OP_SMAX || op == OP_SCMP || (op == OP_ICMP && predicate >= IR_SGT);
    Word flip = is_signed ? width.sign : 0;
    if (op == OP_ICMP) {
        bool if_less =
            predicate == IR_NE || predicate == IR_ULT || predicate == IR_ULE || predicate >= IR_SLT;
        bool if_greater = predicate == IR_NE || (predicate != IR_EQ && !if_less);
        /* Each predicate that orders comes just before its "or equal". */
        bool if_equal = predicate <= IR_NE ? predicate == IR_EQ : predicate % 2;
        Word same_sign = operation->flags & IR_SAMESIGN ? width.sign : 0;
        EACH_ROW((if_less & ((a ^ flip) < (b ^ flip))) | (if_greater & ((a ^ flip) > (b ^ flip))) |
                     (if_equal & (a == b)),
                 ((a ^ b) & same_sign) != 0)
    } else if (op == OP_UCMP || op == OP_SCMP) {
        EACH_ROW(when((a ^ flip) < (b ^ flip)) | (a != b), false)
    } else {
        bool wants_least = op == OP_SMIN || op == OP_UMIN;
        EACH_ROW(pick(((a ^ flip) < (b ^ flip)) == wants_least, a, b), false)
    }
}

KERNEL static void convert(KERNEL_PARAMETERS) {
    Width narrow = width_of(operation->result_type);
    bool nuw = operation->flags & IR_NUW;
    bool nsw = operation->flags & IR_NSW;
    Word nneg = operation->flags & IR_NNEG ? width.sign : 0;
    if (operation->op == OP_TRUNC)
        EACH_ROW(a, (nuw & (a > narrow.mask)) |
                        (nsw & (as_signed(a & narrow.mask, narrow) != as_signed(a, width))))
    else if (operation->op == OP_ZEXT)
        EACH_ROW(a, (a & nneg) != 0)
    else
        EACH_ROW(as_signed(a, width), false)
}

KERNEL static void saturate(KERNEL_PARAMETERS) {
    switch (operation->op) {
    case OP_UADD_SAT:
        EACH_ROW((a + b) | when(sum_wraps(a, b, width)), false)
        break;
    case OP_SADD_SAT:
        EACH_ROW(pick(sum_wraps_signed(a, b, width), saturated(a, width), a + b), false)
        break;
    case OP_USUB_SAT:
        EACH_ROW((a - b) & when(a > b), false)
        break;
    case OP_SSUB_SAT:
        EACH_ROW(pick(difference_wraps_signed(a, b, width), saturated(a, width), a - b), false)
        break;
    case OP_USHL_SAT:
        EACH_ROW(shift_left(a, b, width) | when(left_shift_wraps(a, b, width)), b >= width.bits)
        break;
    default:
        EACH_ROW(pick(left_shift_wraps_signed(a, b, width), saturated(a, width), shift_left(a, b, width)),
                 b >= width.bits)
        break;
    }
}

KERNEL static void rearrange(KERNEL_PARAMETERS) {
    bool edge = operation->flags & IR_EDGE;
    switch (operation->op) {
    case OP_ABS:
        EACH_ROW(magnitude(a, width), edge & (a == width.sign))
        break;
    case OP_CTLZ:
        EACH_ROW(width.bits - ir_bit_length(a), edge & (a == 0))
        break;
    case OP_CTTZ:
        EACH_ROW(ir_count_ones(~a & (a - 1) & width.mask), edge & (a == 0))
        break;
    case OP_CTPOP:
        EACH_ROW(ir_count_ones(a), false)
        break;
    case OP_BSWAP:
        EACH_ROW(reverse(a, 8, width), false)
        break;
    case OP_BITREVERSE:
        EACH_ROW(reverse(a, 1, width), false)
        break;
    case OP_FSHL:
        EACH_ROW(funnel(a, b, c % width.bits, width), false)
        break;
    default:
        EACH_ROW(funnel(a, b, width.bits - (c % width.bits), width), false)
        break;
    }
}

static void run_integer(const LaneOperation *operation) {
    void (*kernel)(KERNEL_PARAMETERS) = arithmetic;
    IrOp op = operation->op;
    IrShape shape = ir_ops[op].shape;
    if (ir_op_has(op, TRAIT_DIVIDES))
        kernel = divide;
    else if (shape == SHAPE_COMPARE || shape == SHAPE_THREE_WAY || (op >= OP_SMIN && op <= OP_UMAX))
        kernel = order;
    else if (shape == SHAPE_CAST)
        kernel = convert;
    else if (op >= OP_UADD_SAT && op <= OP_SSHL_SAT)
        kernel = saturate;
    else if (op >= OP_ABS && op <= OP_FSHR)
        kernel = rearrange;
    const Column *const *in = operation->in;
    Width width = width_of(operation->type);
    kernel(operation, in[0], in[1], in[2], operation->out, width, width_of(operation->result_type).mask);
    if (operation->overflow)
        overflows(operation, in[0], in[1], in[2], operation->overflow, width, 1);
}
