#include "assemble/forms.h"

#include "assemble/expand.h"

#include <stdio.h>

enum takes {
    TAKES_GENERAL,
    TAKES_FLOAT,
    TAKES_UP_TO_31,
    TAKES_UNSIGNED_16,
    TAKES_SIGNED_16,
    TAKES_CONSTANT,
    TAKES_VALUE,
    TAKES_LABEL,
    TAKES_OFFSET_BASE,
    TAKES_ADDRESS,
    TAKES_REAL,
    TAKES_REGISTER,
    TAKES_REGISTER_31,
    TAKES_SUM,
    TAKES_WORD,
};

static const struct {
    const char *name;
    enum takes takes;
    const char *wanted;
} slot_infos[SLOT_COUNT] = {
#define SLOT(id, name, takes, wanted) [SLOT_##id] = {name, TAKES_##takes, wanted},
#include "assemble/slots.def"
#undef SLOT
};

/* The slots by the short names that the list of pseudo-instructions uses. */
enum {
#define SLOT(id, ...) id = SLOT_##id,
#include "assemble/slots.def"
#undef SLOT
};

static const struct form pseudo_forms[] = {
#define LIST(...) __VA_ARGS__
#define PSEUDO(mnemonic, dialects, slots, rule, insn, description) \
    {mnemonic, {LIST slots}, INSN_##insn, expand_##rule, description},
#include "assemble/pseudo.def"
#undef PSEUDO
};

/* The sets of dialects by the short names that the same list uses. */
enum {
    MARS = IN_MARS,
    SPIM = IN_SPIM,
    MIPSY = IN_MIPSY,
    ALL = IN_ALL,
};

static const uint8_t pseudo_dialects[] = {
#define PSEUDO(mnemonic, dialects, ...) dialects,
#include "assemble/pseudo.def"
#undef PSEUDO
};

_Static_assert(INSN_COUNT < UINT8_MAX && COUNT_OF(pseudo_forms) <= MOST_PSEUDO_ROWS,
               "the index has room for every row");

/* How the operands of machine instructions are written. A base is part of its offset. */
// clang-format off
static const uint8_t operand_slots[OPERAND_COUNT] = {
    [OPERAND_RD] = RD, [OPERAND_RD_LINK] = RD, [OPERAND_RS] = RS,
    [OPERAND_RT] = RT, [OPERAND_RT_OUT] = RT, [OPERAND_RT_BOTH] = RT,
    [OPERAND_FD] = FD, [OPERAND_DD] = FD,
    [OPERAND_FS] = FS, [OPERAND_FS_OUT] = FS, [OPERAND_DS] = FS,
    [OPERAND_FT] = FT, [OPERAND_FT_OUT] = FT, [OPERAND_DT] = FT, [OPERAND_DT_OUT] = FT,
    [OPERAND_C0] = C0, [OPERAND_C0_OUT] = C0, [OPERAND_FLAG] = FLAG, [OPERAND_FLAG_OUT] = FLAG,
    [OPERAND_FCSR] = FCSR, [OPERAND_FCSR_OUT] = FCSR,
    [OPERAND_SHAMT] = SHAMT, [OPERAND_CODE] = CODE,
    [OPERAND_UNSIGNED] = UIMM16, [OPERAND_SIGNED] = IMM16, [OPERAND_OFFSET] = OFFSET_BASE,
    [OPERAND_BRANCH] = LABEL, [OPERAND_TARGET] = LABEL,
};
// clang-format on

static const char *bucket_mnemonic(struct mnemonic_bucket bucket)
{
    return bucket.insn     ? isa_insns[bucket.insn - 1].mnemonic
           : bucket.pseudo ? pseudo_forms[bucket.pseudo - 1].mnemonic
                           : NULL;
}

static bool spells(struct text name, const char *mnemonic)
{
    size_t i = 0;
    while (i < name.size && mnemonic[i] && ascii_lower(name.data[i]) == mnemonic[i])
        i++;
    return i == name.size && !mnemonic[i];
}

/* The bucket that holds `name`, or the empty one where it belongs. */
static size_t find_bucket(const struct mnemonic_index *index, struct text name)
{
    uint32_t hash = 0;
    for (size_t i = 0; i < name.size; i++)
        hash = (hash + ((unsigned char)name.data[i] | 0x20U)) * 0x9e3779b1;
    for (size_t at = hash >> 16;; at++) {
        const char *mnemonic = bucket_mnemonic(index->buckets[at % MNEMONIC_BUCKETS]);
        if (!mnemonic || spells(name, mnemonic))
            return at % MNEMONIC_BUCKETS;
    }
}

/* c.cond stands for several mnemonics, which pseudo.def spells out. */
static bool is_written(const struct mnemonic_index *index, enum insn insn)
{
    return dialect_has_insn(index->dialect, insn) &&
           isa_insns[insn].operands[0] != OPERAND_PREDICATE;
}

void forms_index(struct mnemonic_index *index, const struct dialect *dialect)
{
    *index = (struct mnemonic_index){dialect};
    for (enum insn insn = 0; insn < INSN_COUNT; insn++) {
        if (is_written(index, insn))
            index->buckets[find_bucket(index, text_of(isa_insns[insn].mnemonic))].insn =
                (uint8_t)(insn + 1);
    }
    for (size_t row = COUNT_OF(pseudo_forms); row-- > 0;) {
        if (!dialect_in(dialect, pseudo_dialects[row]))
            continue;
        size_t at = find_bucket(index, text_of(pseudo_forms[row].mnemonic));
        index->next_pseudo[row] = index->buckets[at].pseudo;
        index->buckets[at].pseudo = (uint16_t)(row + 1);
    }
}

/* Adds a machine instruction's form, and returns whether an optional operand was left out. */
static bool add_machine_form(struct forms *forms, enum insn insn, bool with_optional)
{
    const struct insn_info *info = &isa_insns[insn];
    struct form *form = &forms->items[forms->count++];
    *form = (struct form){info->mnemonic, .insn = insn};
    bool left_out = false;
    for (size_t i = 0, count = 0; i < MOST_ARGS && info->operands[i]; i++) {
        if (isa_operands[info->operands[i]].use & OPTIONAL && !with_optional)
            left_out = true;
        else
            form->slots[count++] = operand_slots[info->operands[i]];
    }
    return left_out;
}

bool forms_find(const struct mnemonic_index *index, struct text name, struct forms *forms)
{
    struct mnemonic_bucket bucket = index->buckets[find_bucket(index, name)];
    forms->count = 0;
    if (bucket.insn && add_machine_form(forms, bucket.insn - 1U, false))
        add_machine_form(forms, bucket.insn - 1U, true);
    for (size_t next = bucket.pseudo; next > 0; next = index->next_pseudo[next - 1])
        forms->items[forms->count++] = pseudo_forms[next - 1];
    return forms->count > 0;
}

const char *forms_next_mnemonic(const struct mnemonic_index *index, size_t *cursor)
{
    while (*cursor < INSN_COUNT) {
        enum insn insn = (enum insn)(*cursor)++;
        if (is_written(index, insn))
            return isa_insns[insn].mnemonic;
    }
    while (*cursor < INSN_COUNT + COUNT_OF(pseudo_forms)) {
        size_t row = (*cursor)++ - INSN_COUNT;
        const char *mnemonic = pseudo_forms[row].mnemonic;
        struct mnemonic_bucket bucket = index->buckets[find_bucket(index, text_of(mnemonic))];
        if (!bucket.insn && bucket.pseudo == row + 1)
            return mnemonic;
    }
    return NULL;
}

bool slot_takes(enum slot slot, const struct arg *arg)
{
    bool constant = arg->kind == ARG_NUMBER && !arg->based;
    switch (slot_infos[slot].takes) {
    case TAKES_GENERAL:
        return arg->kind == ARG_GENERAL;
    case TAKES_FLOAT:
        return arg->kind == ARG_FLOAT;
    case TAKES_UP_TO_31:
        return constant && arg->value <= 31;
    case TAKES_UNSIGNED_16:
        return constant && fits_unsigned_16(arg->value);
    case TAKES_SIGNED_16:
        return constant && fits_signed_16(arg->value);
    case TAKES_CONSTANT:
        return constant;
    case TAKES_VALUE:
        return constant || arg->kind == ARG_GENERAL;
    case TAKES_LABEL:
        return arg->kind == ARG_LABEL && !arg->based;
    case TAKES_OFFSET_BASE:
        return arg->kind == ARG_NUMBER && arg->based && fits_signed_16(arg->value);
    case TAKES_ADDRESS:
        return arg->kind == ARG_NUMBER || arg->kind == ARG_BASE || arg_has_label(arg);
    case TAKES_REAL:
        return constant || arg->kind == ARG_REAL;
    case TAKES_REGISTER:
        return arg->kind == ARG_GENERAL || arg->kind == ARG_FLOAT;
    case TAKES_REGISTER_31:
        return (arg->kind == ARG_GENERAL || arg->kind == ARG_FLOAT) && arg->value == 31;
    case TAKES_SUM:
        return arg->kind == ARG_LABEL_PLUS && !arg->based;
    case TAKES_WORD:
        return constant || (arg_has_label(arg) && !arg->based);
    }
    return false;
}

const char *slot_name(enum slot slot)
{
    return slot_infos[slot].name;
}

const char *slot_wanted(enum slot slot)
{
    return slot_infos[slot].wanted;
}

const struct form *forms_match(const struct forms *forms, const struct args *args)
{
    for (const struct form *form = forms->items; form < forms->items + forms->count; form++) {
        size_t i = 0;
        while (i < args->count && form->slots[i] && slot_takes(form->slots[i], &args->items[i]))
            i++;
        if (i == args->count && !form->slots[i])
            return form;
    }
    return NULL;
}

bool forms_name_real_instruction(const struct forms *forms)
{
    const struct form *first = forms->items;
    return !first->rule || first->rule == expand_predicate ||
           first->rule == expand_superscalar_nop || first->rule == expand_retired;
}

size_t form_slot_count(const struct form *form)
{
    size_t count = 0;
    while (form->slots[count])
        count++;
    return count;
}

void form_describe(const struct form *form, char *out, size_t size)
{
    snprintf(out, size, "%s", form->mnemonic);
    for (size_t i = 0; form->slots[i]; i++) {
        size_t used = strlen(out);
        snprintf(out + used, size - used, "%s %s", i ? "," : "", slot_name(form->slots[i]));
    }
}

const char *form_description(const struct form *form)
{
    return form->description ? form->description : isa_insns[form->insn].description;
}
