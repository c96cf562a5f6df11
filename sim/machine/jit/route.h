/* What the files that translate share: the state of one route through the code of a unit. */
#ifndef PHOBOS_MACHINE_JIT_ROUTE_H
#define PHOBOS_MACHINE_JIT_ROUTE_H

#include "machine/jit/translate.h"

/* The offsets from `first` up to `end`. */
struct offsets {
    int32_t first, end;
};

/* What is known of a general register, since the last label. */
struct fact {
    bool is_constant;
    uint32_t constant;

    /* What accesses from it have shown. Rights never change while compiled code runs. */
    uint32_t alignment;
    struct offsets readable, writable;
};

/* A copy is a fork in the route. */
struct route {
    struct emitter *e;
    struct jit_unit *unit;
    const struct convention *convention;
    const bool *changed; /* for holding_change */

    struct holding holding;
    int32_t unspent; /* steps that have run, and have not been counted yet */
    struct fact facts[REG_F0];

    const struct item *item;
    const struct decoded *insn; /* the item's, or its slot */
    struct label giving_up;     /* before that instruction, once it has been needed */

    /* In the slot of a jump that is taken: where that goes. */
    bool in_slot;
    struct spot delayed_target;
};

/* route.c */

/* Where to read a register, and where to write it. Ask for an instruction's sources first. */
struct spot route_source(const struct route *route, unsigned reg);
struct spot route_result(struct route *route, unsigned reg);

/* Gives a register a value just before the instruction at `next`. */
void route_set_constant(struct route *route, unsigned reg, uint32_t value, uint32_t next);

/* Whether nothing can see what `reg` holds just before the instruction at `next`. */
bool route_is_dead(const struct route *route, unsigned reg, uint32_t next, bool is_constant);

/* Whether the way from the route's item to `address` asks if there are steps left. */
bool route_checks_steps(const struct route *route, uint32_t address);

void route_hold(struct route *route, const struct holding *holding);

/* Emits the return to C. The route itself can go on, as if that were a fork. */
void route_leave(const struct route *route, struct spot pc, enum leaving reason);

/* Where to jump to leave the instruction, untouched, for the observed loop. */
struct label route_give_up(struct route *route);

/* rules.c */

/* Translates the route's instruction, which is no jump. */
void translate_instruction(struct route *route);

/* Whether an instruction that is no jump may give up. */
bool may_give_up(const struct decoded *insn);

/* Whether it is slt, or one of its kin. */
bool is_comparison(const struct decoded *insn);

/* What such an instruction, or a branch, asks. */
struct comparison comparison_of(const struct route *route, const struct decoded *insn);

/* accesses.c */

/* The bytes that a plain load or store moves; 0 for any other instruction. */
uint32_t access_size(const struct decoded *insn);
void translate_access(struct route *route);

#endif
