/* Comparing, copying and printing attributes. */
#include "ir/attributes.h"

#include "ir/attachments.h"
#include "ir/float.h"
#include "ir/release.h"

#include <inttypes.h>

const IrAttributes ir_no_attributes;

static bool ranges_equal(IrRange one, IrRange other) {
    return one.low == other.low && one.high == other.high;
}

bool ir_attributes_equal(const IrAttributes *one, const IrAttributes *other) {
    if (one->marks != other->marks || one->excluded_classes != other->excluded_classes ||
        one->alignment != other->alignment || one->dereferenceable != other->dereferenceable ||
        one->dereferenceable_or_null != other->dereferenceable_or_null ||
        one->dead_bytes != other->dead_bytes || one->metadata_range_count != other->metadata_range_count)
        return false;
    if (one->initialized_count != other->initialized_count ||
        (one->marks & (IR_BYVAL | IR_SRET) && !ir_type_equal(*one->pointee, *other->pointee)))
        return false;
    for (unsigned i = 0; i < one->initialized_count; i++)
        if (!ranges_equal(one->initialized[i], other->initialized[i]))
            return false;
    for (unsigned i = 0; i < one->metadata_range_count; i++)
        if (!ranges_equal(one->metadata_ranges[i], other->metadata_ranges[i]))
            return false;
    return !(one->marks & IR_HAS_RANGE) || ranges_equal(one->range, other->range);
}

IrAttributes *ir_attributes_copy(const IrAttributes *attributes, size_t count, Arena *arena) {
    if (!attributes)
        return NULL;
    IrAttributes *copy = ARENA_COPY(arena, IrAttributes, attributes, count);
    for (size_t i = 0; i < count; i++) {
        copy[i].metadata_ranges =
            ARENA_COPY(arena, IrRange, copy[i].metadata_ranges, copy[i].metadata_range_count);
        copy[i].initialized = ARENA_COPY(arena, IrRange, copy[i].initialized, copy[i].initialized_count);
        IrType pointee = copy[i].pointee ? ir_type_copy(*copy[i].pointee, arena) : (IrType){0};
        copy[i].pointee = copy[i].pointee ? ARENA_COPY(arena, IrType, &pointee, 1) : NULL;
    }
    return copy;
}

const char *ir_find_trait(const IrEffects *effects, const char *beginning) {
    const char *found = effects && effects->traits ? strstr(effects->traits, beginning) : NULL;
    return found ? found + strlen(beginning) : NULL;
}

bool ir_attributes_can_poison(const IrAttributes *attributes) {
    return attributes->marks & (IR_HAS_RANGE | IR_NONNULL) || attributes->excluded_classes ||
           attributes->alignment > 1 || attributes->metadata_range_count;
}

bool ir_attributes_allow_integer(const IrAttributes *attributes, IrBits bits, unsigned width) {
    bool listed = !attributes->metadata_range_count;
    for (unsigned i = 0; i < attributes->metadata_range_count; i++)
        listed |= ir_range_contains(attributes->metadata_ranges[i], bits, width);
    return listed &&
           (!(attributes->marks & IR_HAS_RANGE) || ir_range_contains(attributes->range, bits, width));
}

bool ir_attributes_demand_defined(const IrAttributes *attributes) {
    return attributes->marks & IR_NOUNDEF || attributes->dereferenceable ||
           attributes->dereferenceable_or_null;
}

void ir_print_integer(Text *text, IrBits bits, unsigned width) {
    static const uint64_t nineteen_digits = 10000000000000000000U;
    if (bits & ir_sign_bit(width)) {
        text_add_char(text, '-');
        bits = -bits & ir_all_ones(width);
    }
    if (bits >> 64)
        text_printf(text, "%" PRIu64 "%019" PRIu64, (uint64_t)(bits / nineteen_digits),
                    (uint64_t)(bits % nineteen_digits));
    else
        text_add_unsigned(text, (uint64_t)bits);
}

static void print_classes(Text *text, unsigned classes) {
    static const struct {
        const char *name;
        unsigned classes;
    } names[] = {
        {"nan", IR_CLASS_NAN},
        {"inf", IR_CLASS_INFINITY},
        {"zero", IR_CLASS_ZERO},
        {"snan", IR_CLASS_SIGNALING_NAN},
        {"qnan", IR_CLASS_QUIET_NAN},
        {"ninf", IR_CLASS_NEGATIVE_INFINITY},
        {"nnorm", IR_CLASS_NEGATIVE_NORMAL},
        {"nsub", IR_CLASS_NEGATIVE_SUBNORMAL},
        {"nzero", IR_CLASS_NEGATIVE_ZERO},
        {"pzero", IR_CLASS_POSITIVE_ZERO},
        {"psub", IR_CLASS_POSITIVE_SUBNORMAL},
        {"pnorm", IR_CLASS_POSITIVE_NORMAL},
        {"pinf", IR_CLASS_POSITIVE_INFINITY},
    };
    text_add(text, " nofpclass(");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if ((classes & names[i].classes) == names[i].classes) {
            classes &= ~names[i].classes;
            text_printf(text, "%s%s", names[i].name, classes ? " " : ")");
        }
    }
}

static void print_captures(Text *text, unsigned marks, unsigned release) {
    if (!(marks & (IR_NO_CAPTURE | IR_NO_ADDRESS_CAPTURE |
                   (release < IR_SINCE_CAPTURES_ATTRIBUTE ? 0 : IR_READ_CAPTURE))))
        return;
    if (release < IR_SINCE_CAPTURES_ATTRIBUTE) {
        text_add(text, " nocapture");
        return;
    }
    const char *address = marks & IR_MAY_TEST_NULL ? "address_is_null" : "";
    address = marks & IR_NO_ADDRESS_CAPTURE ? address : "address";
    const char *provenance = marks & IR_READ_CAPTURE ? "read_provenance" : "provenance";
    provenance = marks & IR_NO_CAPTURE ? "" : provenance;
    text_printf(text, " captures(%s%s%s%s%s)", address, *address && *provenance ? ", " : "", provenance,
                *address || *provenance ? "" : "none",
                marks & IR_CAPTURE_BY_RETURN ? ", ret: address, provenance" : "");
}

static void print_contents(Text *text, const IrAttributes *attributes) {
    if (attributes->marks & (IR_BYVAL | IR_SRET)) {
        text_add(text, attributes->marks & IR_BYVAL ? " byval(" : " sret(");
        ir_print_type(text, *attributes->pointee);
        text_add_char(text, ')');
    }
    for (unsigned i = 0; i < attributes->initialized_count; i++)
        text_printf(text, "%s(%" PRId64 ", %" PRId64 ")%s", i ? ", " : " initializes(",
                    (int64_t)attributes->initialized[i].low, (int64_t)attributes->initialized[i].high,
                    i + 1 == attributes->initialized_count ? ")" : "");
}

void ir_print_attributes(Text *text, const IrAttributes *attributes, IrType type, unsigned release) {
    unsigned marks = attributes->marks;
    for (const IrRowInfo *row = ir_rows; marks && row < ir_rows + ROW_NONE; row++) {
        if (row->storage == STORED_MARK && row->places & ON_PARAMETER && (marks & row->bits) == row->bits) {
            marks &= ~row->bits;
            text_add_char(text, ' ');
            text_add(text, row->name);
        }
    }
    if (attributes->alignment)
        text_printf(text, " align %" PRIu64, attributes->alignment);
    print_captures(text, marks, release);
    print_contents(text, attributes);
    if (attributes->dereferenceable)
        text_printf(text, " dereferenceable(%" PRIu64 ")", attributes->dereferenceable);
    if (attributes->dead_bytes)
        text_printf(text, " dead_on_return(%" PRIu64 ")", attributes->dead_bytes);
    if (attributes->dereferenceable_or_null)
        text_printf(text, " dereferenceable_or_null(%" PRIu64 ")", attributes->dereferenceable_or_null);
    if (attributes->excluded_classes)
        print_classes(text, attributes->excluded_classes);
    if (marks & IR_HAS_RANGE) {
        text_printf(text, " range(i%u ", type.width);
        ir_print_integer(text, attributes->range.low, type.width);
        text_add(text, ", ");
        ir_print_integer(text, attributes->range.high, type.width);
        text_add_char(text, ')');
    }
}

/* Before memory(...), one attribute said how memory is accessed and another where. */
static void print_old_memory(Text *text, unsigned allowed) {
    bool arguments = allowed & (IR_READS_ARGUMENTS | IR_WRITES_ARGUMENTS);
    bool inaccessible = allowed & (IR_READS_INACCESSIBLE | IR_WRITES_INACCESSIBLE);
    if (!allowed) {
        text_add(text, " readnone");
        return;
    }
    if (!(allowed & IR_WRITES) || !(allowed & IR_READS))
        text_add(text, allowed & IR_READS ? " readonly" : " writeonly");
    if (allowed & (IR_READS_OTHER | IR_WRITES_OTHER))
        return;
    if (arguments && inaccessible)
        text_add(text, " inaccessiblemem_or_argmemonly");
    else
        text_add(text, arguments ? " argmemonly" : " inaccessiblememonly");
}

static void print_memory(Text *text, unsigned allowed) {
    static const char *const accesses[] = {"none", "read", "write", "readwrite"};
    static const char *const places[] = {"argmem", "inaccessiblemem"};
    unsigned other = allowed >> 4;
    const char *separator = "";
    text_add(text, " memory(");
    if (other || !allowed) {
        text_add(text, accesses[other]);
        separator = ", ";
    }
    for (unsigned place = 0; place < COUNT_OF(places); place++) {
        unsigned access = (allowed >> (2 * place)) & 3;
        if (access != other) {
            text_printf(text, "%s%s: %s", separator, places[place], accesses[access]);
            separator = ", ";
        }
    }
    text_add_char(text, ')');
}

void ir_print_effects(Text *text, const IrEffects *effects, unsigned release) {
    for (const IrRowInfo *row = ir_rows; effects->marks && row < ir_rows + ROW_NONE; row++)
        if (row->storage == STORED_EFFECT && effects->marks & row->bits)
            text_printf(text, " %s", row->name);
    unsigned allowed = (IR_READS | IR_WRITES) & ~effects->forbidden;
    bool restricts = effects->forbidden && !ir_find_trait(effects, " memory(");
    if (restricts && release >= IR_SINCE_MEMORY_ATTRIBUTE)
        print_memory(text, allowed);
    else if (restricts)
        print_old_memory(text, allowed);
    if (effects->hints)
        text_add(text, effects->hints);
    if (effects->traits)
        text_add(text, effects->traits);
}
