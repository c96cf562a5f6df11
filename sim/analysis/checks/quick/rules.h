/* The quick path's rules. Each tests that nothing which an instruction touches is suspect, and then
 * says what follow.c would have done, as an effect to be applied once the instruction has run. So
 * until then the instruction can still be left to the careful path.
 *
 * All of it is inlined, so an effect lives in host registers and its unused parts fall away. */
#ifndef PHOBOS_ANALYSIS_CHECKS_QUICK_RULES_H
#define PHOBOS_ANALYSIS_CHECKS_QUICK_RULES_H

#include "analysis/checks/results.h"
#include "support/bytes.h"

/* An instruction, with what the checks can work out from its address alone. */
struct quick_op {
    struct decoded insn;
    const struct quick_op *label; /* where it goes, if it is a branch and no more than that */
    uint32_t constant_tag;        /* of the sum of its constant and a plain number */
    uint32_t record;              /* what it leaves in the checks' `stores` */
    uint16_t takes[2], gives[2];  /* the tags of its floats, low half first */
    uint8_t kind, own_kind;       /* see loop.c */
};

struct effect {
    bool suspect; /* then there is no effect: the instruction is for the careful path */

    /* The `words` registers from `reg` on get these tags, or if it `stores`, memory gets theirs. */
    unsigned reg, words;
    uint32_t tags[2];
    bool stores;
    bool writes_hi_lo;

    uint32_t size, address;    /* of a load or store */
    uint8_t *shadow, *records; /* where a store's tags and its record go */

    struct transfer transfer;
};

#define SUSPECT ((struct effect){.suspect = true})
#define NO_EFFECT ((struct effect){0})

/* What a rule looks at. */
struct rule_view {
    struct checks *checks;
    struct machine *machine;
    const struct quick_op *op;
    struct operands o;
};

static ALWAYS_INLINE uint32_t tag_of(struct rule_view v, unsigned reg)
{
    return v.checks->known.tag[reg];
}

static ALWAYS_INLINE uint32_t value_of(struct rule_view v, unsigned reg)
{
    return v.machine->reg[reg];
}

static ALWAYS_INLINE bool doubt(uint32_t tag)
{
    return UNLIKELY(tag_is_doubtful(tag));
}

static ALWAYS_INLINE struct effect tag_result(struct rule_view v, uint32_t tag)
{
    return (struct effect){.words = 1, .reg = v.o.d, .tags = {tag}};
}

/* Arithmetic and moves */

static ALWAYS_INLINE struct effect test(struct rule_view v, unsigned a, unsigned b)
{
    return (struct effect){.suspect = doubt(tag_of(v, a) | tag_of(v, b))};
}

static ALWAYS_INLINE struct effect compute(struct rule_view v, unsigned a, unsigned b)
{
    return doubt(tag_of(v, a) | tag_of(v, b)) ? SUSPECT : tag_result(v, PLAIN_TAG);
}

static ALWAYS_INLINE struct effect copy(struct rule_view v, unsigned from, unsigned words)
{
    uint32_t low = tag_of(v, from), high = tag_of(v, from + words - 1);
    if (UNLIKELY(tag_kind(low) == TAG_STALE || tag_kind(high) == TAG_STALE))
        return SUSPECT;
    return (struct effect){.words = words, .reg = v.o.d, .tags = {low, high}};
}

static ALWAYS_INLINE struct effect copy_if(struct rule_view v, bool condition)
{
    if (doubt(tag_of(v, v.o.t)))
        return SUSPECT;
    return condition ? copy(v, v.o.s, 1) : NO_EFFECT;
}

static ALWAYS_INLINE struct effect add_registers(struct rule_view v)
{
    uint32_t s = tag_of(v, v.o.s), t = tag_of(v, v.o.t);
    if (LIKELY((s | t) == PLAIN_TAG))
        return tag_result(v, PLAIN_TAG);
    if (v.o.s == REG_ZERO || v.o.t == REG_ZERO)
        return copy(v, v.o.s | v.o.t, 1);
    return doubt(s | t) ? SUSPECT : tag_result(v, sum_tag(s, t));
}

static ALWAYS_INLINE struct effect add_constant(struct rule_view v)
{
    uint32_t s = tag_of(v, v.o.s);
    if (LIKELY(s == PLAIN_TAG))
        return tag_result(v, v.op->constant_tag);
    if (v.o.imm == 0)
        return copy(v, v.o.s, 1);
    return doubt(s) ? SUSPECT : tag_result(v, pointer_or_number(s));
}

static ALWAYS_INLINE struct effect subtract(struct rule_view v)
{
    uint32_t s = tag_of(v, v.o.s), t = tag_of(v, v.o.t);
    if (LIKELY((s | t) == PLAIN_TAG))
        return tag_result(v, PLAIN_TAG);
    return doubt(s | t) ? SUSPECT : tag_result(v, difference_tag(s, t, value_of(v, v.o.t)));
}

static ALWAYS_INLINE struct effect multiply(struct rule_view v, bool gives_product)
{
    struct effect effect = gives_product ? compute(v, v.o.s, v.o.t) : test(v, v.o.s, v.o.t);
    effect.writes_hi_lo = true;
    return effect;
}

static ALWAYS_INLINE struct effect divide(struct rule_view v)
{
    return UNLIKELY(value_of(v, v.o.t) == 0) ? SUSPECT : multiply(v, false);
}

/* A rarer instruction goes by the registers that it uses. This takes effect at once, but it does no
 * harm if the careful path then does the same. */
static NEVER_INLINE bool follow_uses(struct checks *checks, const struct decoded *insn)
{
    for (size_t i = 0; i < insn->use.read_count; i++) {
        if (doubt(checks->known.tag[insn->use.reads[i]]))
            return false;
    }
    for (size_t i = 0; i < insn->use.write_count; i++)
        write_register(checks, insn, insn->use.writes[i], PLAIN_TAG);
    return true;
}

static ALWAYS_INLINE struct effect compute_otherwise(struct rule_view v)
{
    return follow_uses(v.checks, &v.op->insn) ? NO_EFFECT : SUSPECT;
}

/* Floating point */

/* Whether the `words` from `reg` hold what the instruction takes, or bits that could be anything.
 */
static ALWAYS_INLINE bool suits(struct rule_view v, unsigned reg, unsigned words)
{
    uint32_t low = tag_of(v, reg), high = tag_of(v, reg + words - 1);
    if (LIKELY(low == v.op->takes[0] && high == v.op->takes[words - 1]))
        return true;
    return (low | high) == PLAIN_TAG && !is_plainly_integer(value_of(v, reg));
}

/* Takes one or two `operands` of `words_in` each, and writes `words_out`. */
static ALWAYS_INLINE struct effect compute_float(struct rule_view v, unsigned operands,
                                                 unsigned words_in, unsigned words_out)
{
    if (!suits(v, v.o.s, words_in) || (operands == 2 && !suits(v, v.o.t, words_in)))
        return SUSPECT;
    return (struct effect){.words = words_out,
                           .reg = v.op->insn.use.writes[0],
                           .tags = {v.op->gives[0], v.op->gives[1]}};
}

/* Loads and stores */

static ALWAYS_INLINE bool may_reach(struct rule_view v, uint32_t address, uint32_t size)
{
    uint32_t base = tag_of(v, v.o.s);
    if (LIKELY(base == PLAIN_TAG))
        return true;
    return !doubt(base) && LIKELY(!objects_overrun(&v.checks->objects, base, address, size));
}

/* Finds the word or two that `shadow` keeps for an access, if that is aligned and quick to do. */
static ALWAYS_INLINE bool find_shadow(const struct shadow *shadow, uint32_t address, uint32_t size,
                                      bool write, uint8_t **words)
{
    if (!memory_find_direct(&shadow->memory, address, size, write, words))
        return false;
    if (size < 4)
        *words -= address % 4;
    return true;
}

static ALWAYS_INLINE struct effect load_register(struct rule_view v, uint32_t size)
{
    uint32_t address = value_of(v, v.o.s) + v.o.imm, part = size < 4 ? size : 4;
    uint32_t low = 0, high = 0; /* as they stay for the constants that linkers put in text */
    uint8_t *shadow;
    if (!may_reach(v, address, size))
        return SUSPECT;
    if (find_shadow(&v.checks->shadow, address, size, false, &shadow)) {
        low = bytes_get(shadow, 4);
        high = size == 8 ? bytes_get(shadow + 4, 4) : 0;
    } else if (!range_has(v.checks->program->map.regions[REGION_TEXT], address)) {
        return SUSPECT;
    }
    struct effect effect = {
        .words = size == 8 ? 2 : 1, .reg = v.o.d, .size = size, .address = address};
    effect.tags[0] = loaded_tag(v.checks, low, v.op->insn.address, address, part);
    if (size == 8)
        effect.tags[1] = loaded_tag(v.checks, high, v.op->insn.address, address + 4, part);
    return effect;
}

static ALWAYS_INLINE struct effect store_register(struct rule_view v, uint32_t size)
{
    uint32_t address = value_of(v, v.o.s) + v.o.imm;
    unsigned words = size == 8 ? 2 : 1;
    uint32_t low = tag_of(v, v.o.t), high = tag_of(v, v.o.t + words - 1);
    uint8_t *shadow, *records;
    if (UNLIKELY(copy(v, v.o.t, words).suspect) && !pushes(&v.op->insn))
        return SUSPECT;
    if (!may_reach(v, address, size) ||
        !find_shadow(&v.checks->shadow, address, size, true, &shadow) ||
        !find_shadow(&v.checks->stores, address, size, true, &records))
        return SUSPECT;
    if (size < 4)
        low = merged_tag(v.checks, bytes_get(shadow, 4), address, size, low);
    return (struct effect){.words = words,
                           .reg = v.o.t,
                           .tags = {low, high},
                           .size = size,
                           .address = address,
                           .stores = true,
                           .shadow = shadow,
                           .records = records};
}

/* Calls and returns */

static ALWAYS_INLINE struct effect call(struct rule_view v, uint32_t target)
{
    struct effect effect = tag_result(v, tag_make(TAG_LINK, 0));
    effect.transfer = (struct transfer){TRANSFER_CALL, v.op->insn.address, target};
    return effect;
}

static ALWAYS_INLINE struct effect call_on(struct rule_view v, bool condition)
{
    if (doubt(tag_of(v, v.o.s)))
        return SUSPECT;
    return condition ? call(v, v.o.imm) : NO_EFFECT;
}

static ALWAYS_INLINE struct effect jump_through_register(struct rule_view v, bool may_link)
{
    bool returns = v.o.s == REG_RA;
    if (!returns && copy(v, v.o.s, 1).suspect)
        return SUSPECT;
    if (may_link && v.o.d != REG_NONE)
        return call(v, value_of(v, v.o.s));
    return (struct effect){.transfer = {returns ? TRANSFER_RETURN : TRANSFER_JUMP,
                                        v.op->insn.address, value_of(v, v.o.s)}};
}

#endif
