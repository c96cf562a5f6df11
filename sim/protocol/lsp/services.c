#include "protocol/lsp/services.h"

#include "isa/isa.h"
#include "system/syscalls.h"

enum {
    MAX_WORDS_APART = 32
};

static bool adds_constant(enum insn insn)
{
    return insn == INSN_ADDIU || insn == INSN_ADDI || insn == INSN_ORI;
}

static bool writes_v0(uint32_t word)
{
    struct reg_use use = isa_reg_use(word);
    return memchr(use.writes, REG_V0, use.write_count) != NULL;
}

/* The service whose number the word puts in $v0, or 0. */
static uint32_t number_loaded(uint32_t word)
{
    uint32_t number = isa_field(OPERAND_UNSIGNED, word);
    bool loads = adds_constant(isa_decode(word)) && isa_field(OPERAND_RS, word) == REG_ZERO;
    return loads && writes_v0(word) && syscall_find(number) ? number : 0;
}

static bool has_label(const struct program *program, uint32_t address)
{
    const struct symbol *label = program_symbol_before(program, address);
    return label && label->address == address;
}

static bool jumps_or_calls(uint32_t word)
{
    return isa_insns[isa_decode(word)].flags & (JUMPS | LINKS);
}

/* A label ends the search, since other paths lead there. */
static uint32_t number_before(const struct program *program, uint32_t address)
{
    bool passed_syscall = false;
    uint32_t word;
    for (int i = 0; i < MAX_WORDS_APART && !has_label(program, address); i++) {
        address -= 4;
        if (!program_word_at(program, address, &word) || jumps_or_calls(word))
            return 0;
        passed_syscall |= isa_decode(word) == INSN_SYSCALL;
        if (!writes_v0(word))
            continue;
        uint32_t number = number_loaded(word);
        if (number && passed_syscall &&
            memchr(syscall_find(number)->writes, REG_V0, MAX_SYSCALL_REGS))
            return 0;
        return number;
    }
    return 0;
}

/* A number that is returned, or replaced, was never meant as a service's. */
static struct lsp_service service_after(const struct program *program, uint32_t address,
                                        uint32_t number)
{
    uint32_t word;
    for (int i = 0; i < MAX_WORDS_APART; i++) {
        address += 4;
        if (!program_word_at(program, address, &word))
            break;
        if (isa_decode(word) == INSN_SYSCALL)
            return (struct lsp_service){number, true};
        if (isa_decode(word) == INSN_JR || writes_v0(word))
            return (struct lsp_service){0};
        if (jumps_or_calls(word))
            break;
    }
    return (struct lsp_service){number, false};
}

struct lsp_service lsp_service_at(const struct program *program, uint32_t address)
{
    uint32_t word;
    if (!program_word_at(program, address, &word))
        return (struct lsp_service){0};
    if (isa_decode(word) == INSN_SYSCALL)
        return (struct lsp_service){number_before(program, address), true};
    if (number_loaded(word))
        return service_after(program, address, number_loaded(word));
    return (struct lsp_service){0};
}

static bool is_register(const struct token *token, enum reg reg)
{
    return token->kind == TOKEN_REGISTER && token->value == reg;
}

bool lsp_cursor_chooses_service(const struct lsp_cursor *cursor)
{
    struct text mnemonic = token_text(&cursor->operation);
    if (!is_register(&cursor->operands[0], REG_V0) || cursor->after_sign)
        return false;
    if (cursor->operand == 1)
        return text_equal_nocase(mnemonic, text_of("li"));
    for (enum insn insn = 0; insn < INSN_COUNT; insn++) {
        if (adds_constant(insn) && text_equal_nocase(mnemonic, text_of(isa_insns[insn].mnemonic)))
            return cursor->operand == 2 && is_register(&cursor->operands[1], REG_ZERO);
    }
    return false;
}
