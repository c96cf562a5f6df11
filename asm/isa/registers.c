#include "isa/registers.h"

static const char names[REG_COUNT][8] = {
    "$zero", "$at",  "$v0",  "$v1",    "$a0",   "$a1",    "$a2",     "$a3",    "$t0",
    "$t1",   "$t2",  "$t3",  "$t4",    "$t5",   "$t6",    "$t7",     "$s0",    "$s1",
    "$s2",   "$s3",  "$s4",  "$s5",    "$s6",   "$s7",    "$t8",     "$t9",    "$k0",
    "$k1",   "$gp",  "$sp",  "$fp",    "$ra",   "$f0",    "$f1",     "$f2",    "$f3",
    "$f4",   "$f5",  "$f6",  "$f7",    "$f8",   "$f9",    "$f10",    "$f11",   "$f12",
    "$f13",  "$f14", "$f15", "$f16",   "$f17",  "$f18",   "$f19",    "$f20",   "$f21",
    "$f22",  "$f23", "$f24", "$f25",   "$f26",  "$f27",   "$f28",    "$f29",   "$f30",
    "$f31",  "$hi",  "$lo",  "$flags", "$fcsr", "$vaddr", "$status", "$cause", "$epc",
};

const char *reg_name(enum reg reg)
{
    return names[reg];
}

/* The register that decimal `digits` name among the 32 from `first`. */
static enum reg numbered(struct text digits, enum reg first)
{
    unsigned number = 0;
    for (size_t i = 0; i < digits.size; i++) {
        unsigned digit = (unsigned)(digits.data[i] - '0');
        number = number * 10 + digit;
        if (digit > 9 || number > 31)
            return REG_NONE;
    }
    return digits.size ? (enum reg)(first + number) : REG_NONE;
}

/* Finds most of the names that are a letter and a digit without a search; else REG_NONE. */
static enum reg of_family(char letter, char digit)
{
    static const uint8_t firsts[128] = {
        ['v'] = REG_V0, ['a'] = REG_A0, ['t'] = REG_T0, ['s'] = REG_S0};
    enum reg reg = firsts[letter & 0x7f] + ((unsigned char)digit & 7U);
    return names[reg][1] == letter && names[reg][2] == digit ? reg : REG_NONE;
}

/* Looks for a name without its dollar sign among the registers below `end`. */
static enum reg named(struct text bare, enum reg end)
{
    if (bare.size == 0)
        return REG_NONE;
    if (bare.data[0] >= '0' && bare.data[0] <= '9')
        return numbered(bare, REG_ZERO);
    enum reg member = bare.size == 2 ? of_family(bare.data[0], bare.data[1]) : REG_NONE;
    if (member != REG_NONE)
        return member;
    for (enum reg reg = REG_ZERO; reg < end; reg++) {
        if (names[reg][1] == bare.data[0] && text_is(bare, names[reg] + 1))
            return reg;
    }
    return REG_NONE;
}

enum reg reg_parse(struct text name)
{
    if (name.size == 0 || name.data[0] != '$')
        return REG_NONE;
    return named((struct text){name.data + 1, name.size - 1}, REG_HI);
}

enum reg reg_parse_any(struct text name)
{
    if (text_starts_with(name, "$"))
        name = (struct text){name.data + 1, name.size - 1};
    return named(name, REG_COUNT);
}

enum reg reg_of_coprocessor0(uint32_t number)
{
    switch (number) {
    case 8:
        return REG_VADDR;
    case 12:
        return REG_STATUS;
    case 13:
        return REG_CAUSE;
    case 14:
        return REG_EPC;
    default:
        return REG_NONE;
    }
}

const struct reg_group reg_groups[] = {
    {REG_ZERO, REG_ZERO, "always 0"},
    {REG_AT, REG_AT, "the assembler's own; pseudo-instructions overwrite it"},
    {REG_V0, REG_V1, "a function's results; $v0 also chooses a syscall"},
    {REG_A0, REG_A3, "the arguments of a function or syscall; a call may change them"},
    {REG_T0, REG_T7, "temporaries; a call may change them"},
    {REG_S0, REG_S7, "saved values; a function that uses one must restore it"},
    {REG_T8, REG_T9, "more temporaries"},
    {REG_K0, REG_K1, "the exception handler's own"},
    {REG_GP, REG_GP, "points among the global data; a function must restore it"},
    {REG_SP, REG_SP, "the top of the stack, which grows down; a function must restore it"},
    {REG_FP, REG_FP, "the frame pointer; a function that uses it must restore it"},
    {REG_RA, REG_RA, "the return address, which every jal overwrites"},
    {REG_F0, REG_F0 + 3, "floating-point results; a double fills an even register and the next"},
    {REG_F0 + 4, REG_F0 + 19, "floating-point temporaries; arguments go in $f12 and $f14"},
    {REG_F0 + 20, REG_F0 + 31, "floating-point saved values"},
    {REG_HI, REG_LO, "the results of mult and div, read with mfhi and mflo"},
    {0},
};

const struct reg_group *reg_group_of(enum reg reg)
{
    for (const struct reg_group *group = reg_groups; group->use; group++) {
        if (reg >= group->first && reg <= group->last)
            return group;
    }
    return NULL;
}
