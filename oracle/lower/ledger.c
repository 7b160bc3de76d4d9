/* An account is kept for each instruction and each function. It points into a copy of the case as it was. */
#include "oracle/lower/ledger.h"

#include "base/hash.h"
#include "ir/edit.h"
#include "oracle/calls.h"
#include "oracle/lower/library_facts.h"
#include "oracle/lower/lower.h"
#include "oracle/predicates.h"

/* An instruction or a function, as it was given or as it was lowered. */
typedef struct {
    const IrFunction *function;
    IrValue *instruction; /* NULL for the function itself */
} Place;

/* A call has what is attached to it, and what its callee is declared with. */
typedef enum { PART_OWN, PART_DECLARED, PARTS } Part;

typedef struct {
    Place given;
    IrRows *discharged[PARTS]; /* for each slot; or NULL */
    VEC(Place) heirs;          /* the lowered code that has this origin */
} Account;

struct Ledger {
    IrCase *subject;
    Arena *arena;
    VEC(Account) accounts; /* by origin. The first is not used */
    IrRows discharged_everywhere;
    Hazards hazards;
};

/* One attachment. */
typedef struct {
    uint32_t origin;
    unsigned slot;
    Part part;
    IrHolder holder;
    IrRow row;
} Item;

typedef enum { FATE_LOST, FATE_CARRIED, FATE_REFUTABLE, FATE_EXACT } Fate;

static uint32_t open_account(Ledger *ledger, Place given) {
    VEC_PUSH(ledger->arena, &ledger->accounts, (Account){.given = given});
    return (uint32_t)ledger->accounts.count - 1;
}

Ledger *ledger_open(IrCase *subject) {
    Ledger *ledger = ARENA_COPY(subject->arena, Ledger, (&(Ledger){subject, .arena = subject->arena}), 1);
    const IrCase *given = ir_copy(subject, subject->arena);
    open_account(ledger, (Place){0});
    for (size_t f = 0; f < subject->functions.count; f++) {
        IrFunction *function = subject->functions.items[f];
        IrFunction *copy = given->functions.items[f];
        copy->origin = function->origin =
            function->blocks.count ? open_account(ledger, (Place){copy, NULL}) : 0;
        for (IrRef ref = 0; ref < function->values.count; ref++)
            if (ir_is_instruction(ir_value(function, ref)))
                ir_value(function, ref)->origin = open_account(ledger, (Place){copy, ir_value(copy, ref)});
    }
    return ledger;
}

static unsigned slot_count(Place place) {
    return SLOT_FIRST_OPERAND +
           (place.instruction ? place.instruction->operand_count : place.function->argument_count);
}

static void discharge(Ledger *ledger, uint32_t origin, unsigned slot, Part part, IrRows rows) {
    Account *account = &ledger->accounts.items[origin];
    if (!origin || slot >= slot_count(account->given))
        return;
    if (!account->discharged[part])
        account->discharged[part] = ARENA_NEW(ledger->arena, IrRows, slot_count(account->given));
    account->discharged[part][slot] |= rows;
}

void ledger_discharge(Ledger *ledger, uint32_t origin, unsigned slot, IrRows rows) {
    discharge(ledger, origin, slot, PART_OWN, rows);
}

void ledger_discharge_declared(Ledger *ledger, uint32_t origin, unsigned slot, IrRows rows) {
    discharge(ledger, origin, slot, PART_DECLARED, rows);
}

void ledger_discharge_everywhere(Ledger *ledger, IrRows rows) {
    ledger->discharged_everywhere |= rows;
}

static void find_heirs(Ledger *ledger) {
    for (size_t f = 0; f < ledger->subject->functions.count; f++) {
        const IrFunction *function = ledger->subject->functions.items[f];
        if (function->origin && function->blocks.count)
            VEC_PUSH(ledger->arena, &ledger->accounts.items[function->origin].heirs, (Place){function, NULL});
        for (IrValue *value = function->values.items; value < function->values.items + function->values.count;
             value++)
            if (value->origin)
                VEC_PUSH(ledger->arena, &ledger->accounts.items[value->origin].heirs,
                         (Place){function, value});
    }
}

/* NULL unless it is a call. */
static const IrFunction *callee_at(Place place) {
    return place.instruction && place.instruction->op == OP_CALL
               ? ir_callee(place.function, place.instruction)
               : NULL;
}

static Fate fate_in(const Ledger *ledger, IrHolder holder, Held held, const Item *item) {
    if (!ir_row_is_implied(holder, item->holder, item->row, ledger->arena))
        return FATE_LOST;
    if ((held.exact >> item->row) & 1)
        return FATE_EXACT;
    return (held.refutable >> item->row) & 1 ? FATE_REFUTABLE : FATE_CARRIED;
}

static Fate better(Fate one, Fate other) {
    return one > other ? one : other;
}

/* A direct call that has become indirect has the address before its operands. */
static unsigned slot_in_heir(Place given, Place heir, unsigned slot) {
    bool has_gained_address = callee_at(heir) && strcmp(callee_at(heir)->name, LOWER_INDIRECT) == 0 &&
                              heir.instruction->operand_count > given.instruction->operand_count;
    return slot + (has_gained_address && slot >= SLOT_FIRST_OPERAND);
}

static Fate fate_in_heir(const Ledger *ledger, Place heir, const Item *item) {
    Place given = ledger->accounts.items[item->origin].given;
    unsigned slot = slot_in_heir(given, heir, item->slot);
    const IrFunction *signature = heir.instruction ? callee_at(heir) : heir.function;
    if (heir.instruction && signature && signature->is_library &&
        library_row_is_true(callee_at(given), item->slot, item->holder, item->row))
        return FATE_EXACT;
    Fate own =
        heir.instruction
            ? fate_in(ledger, holder_in_instruction(heir.function, heir.instruction, slot),
                      held_in_instruction(heir.function, heir.instruction, slot, ledger->hazards), item)
            : FATE_LOST;
    return signature ? better(own, fate_in(ledger, holder_in_signature(signature, slot),
                                           held_in_signature(signature, slot, ledger->hazards), item))
                     : own;
}

/* Within a function, one heir that keeps the item is enough. But each copy of a function must keep it. */
static Fate fate_of(const Ledger *ledger, const Item *item) {
    const Account *account = &ledger->accounts.items[item->origin];
    const Place *end = account->heirs.items + account->heirs.count;
    Fate worst = account->heirs.count ? FATE_EXACT : FATE_LOST;
    for (const Place *heir = account->heirs.items; heir < end;) {
        Fate best = FATE_LOST;
        for (const IrFunction *copy = heir->function; heir < end && heir->function == copy; heir++)
            best = better(best, fate_in_heir(ledger, *heir, item));
        worst = best < worst ? best : worst;
    }
    return worst;
}

static void make_rough(Ledger *ledger, uint32_t origin) {
    const Account *account = &ledger->accounts.items[origin];
    if (!account->heirs.count && account->given.instruction)
        make_rough(ledger, account->given.function->origin);
    for (const Place *heir = account->heirs.items; heir < account->heirs.items + account->heirs.count; heir++)
        (heir->instruction ? heir->instruction
                           : ir_value(heir->function, heir->function->blocks.items[0].instructions.items[0]))
            ->flags |= IR_ROUGH;
}

/* The function whose signature has the item; or NULL if an instruction has it. */
static const IrFunction *signature_with(const Ledger *ledger, const Item *item) {
    Place given = ledger->accounts.items[item->origin].given;
    if (item->part == PART_DECLARED)
        return callee_at(given);
    return given.instruction ? NULL : given.function;
}

/* The promise is then about the callee's body, or about what is done with its result, and neither is
 * compared. */
static bool reaches_past_operands(const Ledger *ledger, const Item *item) {
    Place given = ledger->accounts.items[item->origin].given;
    const IrFunction *callee = callee_at(given);
    if (!given.instruction)
        return given.function != ir_entry(given.function->owner) ||
               (item->slot != SLOT_WHOLE && runs_as_callee(given.function));
    if (item->row == ROW_READ_PROVENANCE && callee &&
        call_operand_marks(given.function, given.instruction, item->slot - SLOT_FIRST_OPERAND) & IR_RETURNED)
        return true;
    bool binds_result = item->slot == SLOT_RESULT
                            ? item->row == ROW_NOALIAS
                            : (item->row == ROW_READ_PROVENANCE || item->row == ROW_CAPTURES) &&
                                  ir_type_contains(given.instruction->type, IR_POINTER);
    if (binds_result && callee && call_is_pure(given.function, given.instruction))
        return true;
    return callee && ir_is_users_definition(callee);
}

/* A flag that allows another result is matched only if no operation of the source that could have it lacks
 * it. Otherwise the target might use the flagged result in the place of a strict one. */
static bool source_has_strict_twin(const Pair *pair, const Item *item) {
    IrFlags flag = (IrFlags)ir_rows[item->row].bits;
    if (ir_rows[item->row].storage != STORED_FLAG || !(flag & (IR_MATH_FLAGS | IR_ADDRESS_ONLY)))
        return false;
    for (size_t f = 0; f < pair->given[SOURCE]->functions.count; f++) {
        const IrFunction *function = pair->given[SOURCE]->functions.items[f];
        for (const IrValue *value = function->values.items;
             value < function->values.items + function->values.count; value++)
            if ((value->op == OP_PTRTOINT ? IR_ADDRESS_ONLY
                                          : ir_op_flags(value->op, value->type, pair->release)) &
                    flag & ~value->flags &&
                value->op != OP_PHI && value->op != OP_SELECT && value->op != OP_FCMP)
                return true;
    }
    return false;
}

static bool source_declares(const Ledger *ledger, const Pair *pair, const Item *item) {
    const IrFunction *function = signature_with(ledger, item);
    if (!function || (item->part == PART_DECLARED && pair->shares_declarations))
        return function;
    const IrFunction *twin = function == ir_entry(function->owner)
                                 ? ir_entry(pair->given[SOURCE])
                                 : ir_find_function(pair->given[SOURCE], function->name);
    return twin && ir_same_signature(twin, function) &&
           ir_row_is_implied(holder_in_signature(twin, item->slot), item->holder, item->row, ledger->arena);
}

static PairObligation obligation_of(const Ledger *ledger, const Item *item) {
    Arena *arena = ledger->arena;
    Place given = ledger->accounts.items[item->origin].given;
    const IrFunction *named = given.instruction ? callee_at(given) : given.function;
    const char *holder =
        named ? string_format(arena, "%s@%s", given.instruction ? "a call of " : "", named->name)
              : ir_op_short_name(given.instruction->op);
    const char *slot = item->slot == SLOT_RESULT ? "the result of " : "";
    if (item->slot >= SLOT_FIRST_OPERAND)
        slot = string_format(arena, "argument %u of ", item->slot - SLOT_FIRST_OPERAND + 1);
    const char *sigil = ir_rows[item->row].places & (ON_PARAMETER | ON_FUNCTION | ON_KEYWORD) ? "" : "!";
    return (PairObligation){
        hash_combine(hash_string(ir_row_text(item->holder, item->row, arena)), item->slot),
        string_format(
            arena,
            "the target has %s%s on %s%s, which cannot be checked there, and the source may not say the same",
            sigil, ir_rows[item->row].name, slot, holder)};
}

/* Null is a pointer like any other where an object may lie there. `state` is the lowered case. */
static bool compares_pointers(const IrFunction *function, const IrValue *value, const void *state) {
    return value->op == OP_PTRTOINT ||
           (value->op == OP_ICMP && ir_operand(function, value, 0)->type.kind == IR_POINTER &&
            (!is_null_test(function, value) || ir_find_global(state, LOWER_NULL_OBJECT)));
}

/* A promise about parameters binds the target in other ways, if that has put it in the place of an equal
 * pointer. */
static bool may_stand_for_equal_pointer(const Ledger *ledger, const Pair *pair, const Item *item) {
    return !ledger->accounts.items[item->origin].given.instruction &&
           (item->slot >= SLOT_FIRST_OPERAND || item->row == ROW_MEMORY || item->row == ROW_MEMORY_APART) &&
           (either_has_value(pair->given, compares_pointers, ledger->subject) ||
            either_may_probe_pointers(pair->given));
}

static void settle_item(Ledger *ledger, Pair *pair, Side side, const Item *item) {
    Fate fate = fate_of(ledger, item);
    if (side == TARGET && fate != FATE_EXACT &&
        (reaches_past_operands(ledger, item) || source_has_strict_twin(pair, item) ||
         may_stand_for_equal_pointer(ledger, pair, item)))
        fate = FATE_LOST;
    if (fate == FATE_EXACT || (side == TARGET && fate != FATE_LOST && source_declares(ledger, pair, item)))
        return;
    if (side == SOURCE && fate < FATE_REFUTABLE)
        make_rough(ledger, item->origin);
    /* Whether a scope is broken hangs on other instructions too. */
    bool can_be_matched = fate != FATE_LOST && ledger->accounts.items[item->origin].given.instruction &&
                          item->row != ROW_IN_SCOPES && item->row != ROW_NOT_IN_SCOPES;
    if (can_be_matched)
        VEC_PUSH(ledger->arena, &pair->obligations[side][item->origin], obligation_of(ledger, item));
    else if (side == TARGET)
        pair->doubt = obligation_of(ledger, item).doubt;
    pair->has_obligations |= can_be_matched && side == TARGET;
}

static void settle_slot(Ledger *ledger, Pair *pair, Side side, Item item) {
    const Account *account = &ledger->accounts.items[item.origin];
    const IrFunction *signature = signature_with(ledger, &item);
    const IrFunction *callee = signature ? NULL : callee_at(account->given);
    item.holder = signature
                      ? holder_in_signature(signature, item.slot)
                      : holder_in_instruction(account->given.function, account->given.instruction, item.slot);
    IrRows rows = ir_rows_on(item.holder) & ~ledger->discharged_everywhere;
    rows &= account->discharged[item.part] ? ~account->discharged[item.part][item.slot] : rows;
    while (rows) {
        item.row = ir_take_row(&rows);
        /* What a call only repeats of its callee is settled there. */
        if (!callee ||
            !ir_row_is_implied(holder_in_signature(callee, item.slot), item.holder, item.row, ledger->arena))
            settle_item(ledger, pair, side, &item);
    }
}

/* writable has as many bytes stored back as dereferenceable names. One may be on a call and the other on its
 * callee, and then neither is followed. */
static void settle_stored_back(Ledger *ledger, Pair *pair, Side side, uint32_t origin, unsigned slot) {
    Place given = ledger->accounts.items[origin].given;
    IrHolder own = holder_in_instruction(given.function, given.instruction, slot);
    const IrAttributes *both[] = {own.attributes, holder_in_signature(callee_at(given), slot).attributes};
    uint64_t size = 0;
    unsigned marks = 0;
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        const IrAttributes *one = both[i] ? both[i] : &ir_no_attributes;
        marks |= one->marks;
        size = one->dereferenceable > size ? one->dereferenceable : size;
        size = one->dereferenceable_or_null > size ? one->dereferenceable_or_null : size;
    }
    if (!size || !(marks & IR_WRITABLE) || (!both[0] && callee_at(given)->blocks.count))
        return;
    if (side == SOURCE)
        make_rough(ledger, origin);
    VEC_PUSH(ledger->arena, &pair->obligations[side][origin],
             (PairObligation){hash_combine(size, slot),
                              "the target's writable may cover more bytes than the source's"});
    pair->has_obligations |= side == TARGET;
    /* What else the target promises would have to be held against a store that is never made. */
    bool is_made = both[1] && both[1]->marks & IR_WRITABLE && both[1]->dereferenceable >= size;
    if (side == TARGET && callee_at(given)->blocks.count && !is_made)
        pair->doubt = "a call has more bytes stored back for writable than the definition has";
}

/* What an intrinsic is declared with comes from LLVM's own table. */
static bool is_intrinsic(const IrFunction *function) {
    return string_starts_with(function->name, "llvm.");
}

void ledger_close(Ledger *ledger, Pair *pair, Side side) {
    ledger->hazards = held_find_hazards(ledger->subject);
    pair->obligations[side] = ARENA_NEW(ledger->arena, PairObligations, ledger->accounts.count);
    find_heirs(ledger);
    for (uint32_t origin = 1; origin < ledger->accounts.count; origin++) {
        Place given = ledger->accounts.items[origin].given;
        const IrFunction *callee = callee_at(given);
        for (unsigned slot = 0;
             slot < slot_count(given) && (given.instruction || !is_intrinsic(given.function)); slot++) {
            settle_slot(ledger, pair, side, (Item){origin, slot, .part = PART_OWN});
            if (callee && slot >= SLOT_FIRST_OPERAND)
                settle_stored_back(ledger, pair, side, origin, slot);
            if (callee && !callee->blocks.count && !is_intrinsic(callee))
                settle_slot(ledger, pair, side, (Item){origin, slot, .part = PART_DECLARED});
        }
    }
}
