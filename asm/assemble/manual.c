#include "assemble/manual.h"

#include "assemble/assemble.h"

/* Instructions */

void manual_add_full_name(struct buffer *out, const char *mnemonic)
{
    static const struct {
        const char *stem, *words;
    } names[] = {
#define FULL_NAME(stem, words) {stem, words},
#include "assemble/full_names.def"
#undef FULL_NAME
    };
    struct text stem = {mnemonic, strcspn(mnemonic, ".")};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (text_is(stem, names[i].stem))
            buffer_add_string(out, names[i].words);
    }
    if (mnemonic[stem.size] == '.')
        buffer_add_string(out, ", floating point");
}

static bool has_term(const struct manual_term terms[], size_t count, struct text name)
{
    for (size_t i = 0; i < count; i++) {
        if (text_equal(terms[i].name, name))
            return true;
    }
    return false;
}

size_t manual_terms(const struct language_form forms[], size_t count,
                    struct manual_term terms[MANUAL_MOST_TERMS])
{
    size_t term_count = 0;
    for (const struct language_form *form = forms; form < forms + count; form++) {
        for (size_t i = 0; i < form->operand_count; i++) {
            struct text name = text_of(form->operands[i].name);
            if (language_operand(name) && !has_term(terms, term_count, name))
                terms[term_count++] = (struct manual_term){name, language_operand(name)};
        }
    }
    return term_count;
}

static struct text sample_of(struct text word)
{
    static const struct {
        const char *term, *sample;
    } samples[] = {
        {"rd", "$t0"},
        {"rs", "$t1"},
        {"rt", "$t2"},
        {"fd", "$f0"},
        {"fs", "$f2"},
        {"ft", "$f4"},
        {"c0", "$12"},
        {"shamt", "2"},
        {"flag", "1"},
        {"code", "1"},
        {"imm16", "-100"},
        {"uimm16", "0xff"},
        {"imm32", "100000"},
        {"rt|imm32", "$t2"},
        {"imm32|label", "label"},
        {"label+n", "label+4"},
        {"real", "2.5"},
        {"$n", "$f2"},
        {"offset(base)", "8($sp)"},
        {"address", "label($t1)"},
    };
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        if (text_is(word, samples[i].term))
            return text_of(samples[i].sample);
    }
    return word;
}

void manual_add_example(struct buffer *out, const struct language_form *form)
{
    for (const char *rest = form->syntax; *rest;) {
        struct text word = {rest, strcspn(rest, " ,")};
        size_t gap = strspn(rest + word.size, " ,");
        buffer_add_text(out, sample_of(word));
        buffer_add(out, rest + word.size, gap);
        rest += word.size + gap;
    }
}

static enum read_status read_example(void *source, const char *path, size_t most,
                                     struct buffer *out)
{
    (void)path, (void)most;
    buffer_add_text(out, buffer_text(source));
    return READ_OK;
}

static enum read_status list_nothing(void *source, const char *folder, struct buffer *names)
{
    (void)source, (void)folder, (void)names;
    return READ_MISSING;
}

/* Where a branch leads to the example's label, the label says more than its address. */
static void add_instruction(struct buffer *out, const struct program *program, uint32_t word,
                            uint32_t address)
{
    const struct symbol *label = program_find_symbol(program, text_of("label"));
    uint32_t target;
    program_disassemble(out, program, word, address);
    if (label && program_target(program, word, address, &target) && target == label->address) {
        buffer_truncate(out, out->size - strlen("0x00400000"));
        buffer_add_string(out, label->name);
    }
    buffer_add_char(out, '\n');
}

static void add_first_statement(struct buffer *out, const struct program *program)
{
    const struct statement *statement = program_statement_at(program, program->entry);
    for (uint32_t i = 0; statement && i < statement->words; i++) {
        uint32_t address = statement->address + 4 * i;
        uint32_t word;
        if (!program_word_at(program, address, &word))
            return;
        add_instruction(out, program, word, address);
    }
}

void manual_add_expansion(struct buffer *out, const struct language_form *form)
{
    bool branches = text_ends_with_nocase(text_of(form->syntax), " label");
    struct buffer source = {0};
    buffer_add_string(&source, "main: ");
    manual_add_example(&source, form);
    buffer_add_string(&source, branches ? "\nnop\nlabel: nop\n" : "\n.data\nlabel: .word 0\n");

    struct assemble_options options = assemble_options_native();
    options.dialect = form->dialect;
    struct file_reader reader = {&source, read_example, list_nothing};
    struct diagnostics messages = {0};
    struct program *program =
        assemble((const char *[]){"example.asm"}, 1, &options, &reader, &messages);
    if (program)
        add_first_statement(out, program);
    out->failed |= source.failed || !program || messages.out_of_memory;
    diagnostics_free(&messages);
    program_free(program);
    buffer_free(&source);
}

/* Registers */

void manual_add_registers(struct buffer *out, const struct reg_group *group)
{
    bool several = group->first != group->last;
    buffer_add_string(out, reg_name(group->first));
    if (several)
        buffer_printf(out, "-%s", reg_name(group->last));
    if (group->first >= REG_F0)
        return;
    buffer_printf(out, " ($%u", (unsigned)group->first);
    if (several)
        buffer_printf(out, "-$%u", (unsigned)group->last);
    buffer_add_char(out, ')');
}

/* Guides */

struct text manual_first_sentence(const char *explanation)
{
    const char *stop = strstr(explanation, ". ");
    if (!stop)
        return text_of(explanation);
    return (struct text){explanation, (size_t)(stop + 1 - explanation)};
}

const struct manual_guide manual_guides[] = {
    {"Macros",
     "A macro gives a name to some lines, which are pasted in wherever it is used. Define it above "
     "its first use. Unlike a function, it needs no jal, and it changes whatever registers its "
     "lines do.",
     ".macro done\n"
     "    li $v0, 10\n"
     "    syscall\n"
     ".end_macro\n"
     "\n"
     "main:\n"
     "    done"},
    {"Parameters",
     "A parameter starts with %, and stands for one token: a register, a number, a label or a "
     "string. An address such as 4($sp) is several tokens, so pass its parts. Macros may share a "
     "name if they differ in their number of parameters.",
     ".macro print_int(%value)\n"
     "    add $a0, $zero, %value\n"
     "    li  $v0, 1\n"
     "    syscall\n"
     ".end_macro\n"
     "\n"
     "main:\n"
     "    print_int(42)\n"
     "    print_int($sp)"},
    {"Labels in a macro",
     "A label that is defined in a macro is a new one at each use, so a macro can have loops and "
     "data of its own.",
     ".macro print(%string)\n"
     "    .data\n"
     "text: .asciiz %string\n"
     "    .text\n"
     "    la $a0, text\n"
     "    li $v0, 4\n"
     "    syscall\n"
     ".end_macro\n"
     "\n"
     "main:\n"
     "    print(\"one, \")\n"
     "    print(\"two\")"},
    {"Named constants",
     ".eqv gives a name to a number, a register or any other text. From that line on, the name is "
     "replaced by the text. Nothing is worked out, so SIZE * 4 is no constant.",
     ".eqv PRINT_INT 1\n"
     ".eqv total $s0\n"
     "\n"
     "main:\n"
     "    li   total, 7\n"
     "    move $a0, total\n"
     "    li   $v0, PRINT_INT\n"
     "    syscall"},
    {0},
};
