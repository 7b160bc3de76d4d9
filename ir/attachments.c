/* The table of attachments, and finding, comparing and dropping them by row. */
#include "ir/attachments.h"

#include "ir/aliasing.h"
#include "ir/release.h"

#include <inttypes.h>

enum {
    PARAMETER = ON_PARAMETER,
    RESULT = ON_RESULT,
    FUNCTION = ON_FUNCTION,
    LOAD = ON_LOAD,
    METADATA = ON_METADATA,
    KEYWORD = ON_KEYWORD,
    GLOBAL = ON_GLOBAL,
    SYMBOL_METADATA = ON_SYMBOL_METADATA,
    INT = 1 << IR_INTEGER,
    FLT = 1 << IR_FLOAT,
    PTR = 1 << IR_POINTER,
    ANY = INT | FLT | PTR | 1 << IR_STRUCT | 1 << IR_ARRAY,
};

const IrRowInfo ir_rows[ROW_NONE] = {
#define ROW(id, name, role, places, kinds, since, storage, bits) \
    {name, ROLE_##role, places, kinds, since, STORED_##storage, bits},
#include "ir/attachments.def"
#undef ROW
};

_Static_assert((size_t)ROW_NONE <= (size_t)IR_MAX_WIDTH, "a set has a bit for each row");

IrRow ir_row_named(const char *name, unsigned places) {
    IrRow row = 0;
    while (row < ROW_NONE && !(ir_rows[row].places & places && string_in_list(name, ir_rows[row].name)))
        row++;
    return row;
}

IrRow ir_take_row(IrRows *rows) {
    IrRow row = ir_bit_length(*rows & -*rows) - 1;
    *rows &= *rows - 1;
    return row;
}

IrRows ir_rows_with_role(IrRole role) {
    IrRows rows = 0;
    for (IrRow row = 0; row < ROW_NONE; row++)
        rows |= (IrRows)(ir_rows[row].role == role) << row;
    return rows;
}

bool ir_row_fits(IrRow row, IrType type, unsigned release) {
    return release >= ir_rows[row].since && (ir_rows[row].kinds >> type.kind) & 1;
}

/* What a row that is stored in a field holds there, as one number; 0 if the row is absent. */
static inline uint64_t field_of(const IrAttributes *attributes, IrRow row) {
    switch (row) {
    case ROW_ALIGN:
        return attributes->alignment;
    case ROW_DEREFERENCEABLE:
        return attributes->dereferenceable;
    case ROW_OR_NULL:
        return attributes->dereferenceable_or_null;
    case ROW_DEAD_BYTES:
        return attributes->dead_bytes;
    case ROW_NOFPCLASS:
        return attributes->excluded_classes;
    case ROW_INITIALIZES:
        return attributes->initialized_count;
    case ROW_RANGES:
        return attributes->metadata_range_count;
    case ROW_CAPTURES:
        return attributes->marks & (IR_NO_CAPTURE | IR_NO_ADDRESS_CAPTURE);
    default:
        return attributes->marks & ir_rows[row].bits;
    }
}

/* NULL if there is no such trait. A trait ends at a space that is outside of parentheses and quotes. */
static const char *find_trait(const IrEffects *effects, IrRow row, size_t *length) {
    for (const char *at = effects->traits; at && *at; at += *length) {
        bool is_quoted = false;
        bool is_nested = false;
        for (*length = 1; at[*length] && (at[*length] != ' ' || is_quoted || is_nested); ++*length) {
            is_quoted ^= at[*length] == '"';
            is_nested = at[*length] == '(' || (is_nested && at[*length] != ')');
        }
        if (string_starts_with(at + 1, ir_rows[row].name))
            return at;
    }
    return NULL;
}

/* NULL if the global lacks the row. */
static const char *property_of(const IrGlobal *global, IrRow row) {
    switch (row) {
    case ROW_LINKAGE:
        return global->internal ? "internal" : global->linkage;
    case ROW_SECTION:
        return global->section;
    case ROW_THREAD_LOCAL:
        return global->thread_local ? "" : NULL;
    case ROW_UNNAMED_ADDR:
        return global->unnamed_address ? "" : NULL;
    case ROW_CONSTANT:
        return global->constant ? "" : NULL;
    default:
        return global->is_absolute ? "" : NULL;
    }
}

/* Inlined into the loop over all rows, it comes down to a few tests of bits. */
__attribute__((always_inline)) static inline bool has_row(IrHolder holder, IrRow row) {
    uint32_t bits = ir_rows[row].bits;
    const IrValue *instruction = holder.instruction;
    switch (ir_rows[row].storage) {
    case STORED_MARK:
        return holder.attributes && (holder.attributes->marks & bits) == bits;
    case STORED_FIELD:
        return holder.attributes && field_of(holder.attributes, row);
    case STORED_EFFECT:
        return holder.effects && holder.effects->marks & bits;
    case STORED_ACCESSES:
        return holder.effects && holder.effects->forbidden;
    case STORED_TRAIT:
        return holder.effects && find_trait(holder.effects, row, &(size_t){0});
    case STORED_NODE:
        return instruction && instruction->nodes[bits];
    case STORED_FLAG:
        return instruction && instruction->flags & bits;
    case STORED_OWN:
        return instruction && (row == ROW_ATOMIC ? instruction->ordering
                                                 : instruction->op == OP_GEP && instruction->immediate);
    case STORED_PROPERTY:
        return holder.global && property_of(holder.global, row);
    case STORED_NONE:
        break;
    }
    return false;
}

IrRows ir_rows_on(IrHolder holder) {
    IrRows rows = 0;
#pragma clang loop unroll(full)
    for (IrRow row = 0; row < ROW_NONE; row++)
        rows |= (IrRows)has_row(holder, row) << row;
    return rows;
}

static void add_ranges(Text *text, const IrAttributes *attributes, unsigned width) {
    text_add(text, " !range");
    for (unsigned i = 0; i < 2 * attributes->metadata_range_count; i++) {
        IrRange range = attributes->metadata_ranges[i / 2];
        text_add_char(text, ' ');
        ir_print_integer(text, i % 2 ? range.high : range.low, width);
    }
}

const char *ir_row_text(IrHolder holder, IrRow row, Arena *arena) {
    const IrRowInfo *info = &ir_rows[row];
    Text text = {.arena = arena};
    size_t length = 0;
    if (!has_row(holder, row))
        return "";
    if (row == ROW_RANGES) {
        add_ranges(&text, holder.attributes, holder.type.width);
    } else if (info->storage == STORED_FIELD) {
        IrAttributes alone = *holder.attributes;
        ir_drop_attributes(&alone, ~((IrRows)1 << row));
        ir_print_attributes(&text, &alone, holder.type, IR_NEWEST_RELEASE);
    } else if (info->storage == STORED_ACCESSES) {
        ir_print_effects(&text, &(IrEffects){.forbidden = holder.effects->forbidden}, IR_NEWEST_RELEASE);
    } else if (info->storage == STORED_TRAIT) {
        const char *trait = find_trait(holder.effects, row, &length);
        text_add_bytes(&text, trait, length);
    } else if (info->storage == STORED_NODE) {
        text_printf(&text, " !%s %016" PRIx64, info->name,
                    ir_node_hash(holder.owner, holder.instruction->nodes[info->bits]));
    } else if (info->storage == STORED_OWN) {
        text_printf(&text, " %s %x", info->name,
                    row == ROW_ATOMIC ? holder.instruction->ordering : holder.instruction->immediate);
    } else {
        const char *value = info->storage == STORED_PROPERTY ? property_of(holder.global, row) : "";
        text_printf(&text, " %s%s%s", info->name, *value ? " " : "", value);
    }
    return text_string(&text) + strlen(" ");
}

bool ir_row_is_implied(IrHolder strong, IrHolder weak, IrRow row, Arena *arena) {
    const unsigned exceptions = IR_CAPTURE_BY_RETURN | IR_MAY_TEST_NULL;
    if (row == ROW_READ_PROVENANCE && strong.attributes &&
        (strong.attributes->marks & (IR_NO_CAPTURE | IR_CAPTURE_BY_RETURN)) == IR_NO_CAPTURE)
        return true;
    if (!has_row(strong, row))
        return false;
    switch (row) {
    case ROW_ALIGN:
    case ROW_DEREFERENCEABLE:
    case ROW_OR_NULL:
    case ROW_DEAD_BYTES:
        return field_of(strong.attributes, row) >= field_of(weak.attributes, row);
    case ROW_NOFPCLASS:
        return !(field_of(weak.attributes, row) & ~field_of(strong.attributes, row));
    case ROW_CAPTURES:
        return !(field_of(weak.attributes, row) & ~field_of(strong.attributes, row)) &&
               !(strong.attributes->marks & ~weak.attributes->marks & exceptions);
    case ROW_MEMORY:
        return !(weak.effects->forbidden & ~strong.effects->forbidden);
    default:
        return strcmp(ir_row_text(strong, row, arena), ir_row_text(weak, row, arena)) == 0;
    }
}

void ir_drop_attributes(IrAttributes *attributes, IrRows rows) {
    for (IrRows left = rows & ir_rows_on((IrHolder){.attributes = attributes}); left;)
        attributes->marks &= ~ir_rows[ir_take_row(&left)].bits;
    attributes->alignment *= !(rows & ROWS_OF(ALIGN));
    attributes->dereferenceable *= !(rows & ROWS_OF(DEREFERENCEABLE));
    attributes->dereferenceable_or_null *= !(rows & ROWS_OF(OR_NULL));
    attributes->dead_bytes *= !(rows & ROWS_OF(DEAD_BYTES));
    attributes->excluded_classes *= !(rows & ROWS_OF(NOFPCLASS));
    attributes->initialized_count *= !(rows & ROWS_OF(INITIALIZES));
    attributes->metadata_range_count *= !(rows & ROWS_OF(RANGES));
}

void ir_drop_effects(IrEffects *effects, IrRows rows, Arena *arena) {
    for (IrRows left = rows & ir_rows_on((IrHolder){.effects = effects}); left;) {
        IrRow row = ir_take_row(&left);
        size_t length = 0;
        const char *trait = ir_rows[row].storage == STORED_TRAIT ? find_trait(effects, row, &length) : NULL;
        if (trait) {
            const char *rest = string_format(arena, "%.*s%s", (int)(trait - effects->traits), effects->traits,
                                             trait + length);
            effects->traits = *rest ? rest : NULL;
        }
        effects->marks &= ~ir_rows[row].bits;
        effects->forbidden *= row != ROW_MEMORY;
    }
}
