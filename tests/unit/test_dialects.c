/* What SPIM's and mipsy's dialects take beyond what tests/oracle can ask Debian's spim about, and
 * what they say of mistakes. */
#include "assemble/manual.h"
#include "assembly.h"
#include "formats/formatter.h"
#include "unit.h"

#define SPIM (&dialects[DIALECT_SPIM])
#define MIPSY (&dialects[DIALECT_MIPSY])

static struct assembly assembly_in(const struct dialect *dialect, const char *source,
                                   struct name_index *names)
{
    struct assemble_options options = assemble_options_native();
    options.dialect = dialect;
    options.names = names;
    struct buffer text = {0};
    buffer_printf(&text, "%s\n.text\nmain: nop\n", source);
    struct assembly assembly =
        assembly_of_files(TEST_FILES({"main.asm", buffer_string(&text)}), 1, options);
    buffer_free(&text);
    return assembly;
}

/* The C compiler gives the right value. */
#define AS_IN_C(expression)                 \
    {                                       \
#expression, (uint32_t)(expression) \
    }

enum {
    N = 6,
    B = 7, /* also an instruction */
};

// clang-format off
#pragma GCC diagnostic ignored "-Wparentheses"
static const struct {
    const char *text;
    uint32_t value;
} expressions[] = {
    AS_IN_C(1 + 2 * 3),       AS_IN_C((1 + 2) * 3),  AS_IN_C(20 - 5 - 3),     AS_IN_C(100 / 7 / 2),
    AS_IN_C(-7 / 2),          AS_IN_C(-7 % 4),       AS_IN_C(N%B),            AS_IN_C(N %4),
    AS_IN_C(1 << N + 1),      AS_IN_C(-64 >> 2),     AS_IN_C(0x80000000 >> 4), AS_IN_C(~N & 0xff),
    AS_IN_C(1 | 6 ^ 3 & N),   AS_IN_C(- -N),         AS_IN_C(-N*B),           AS_IN_C(N - -1),
    AS_IN_C('z' - 'a'),       AS_IN_C('\n'),         AS_IN_C(+N),             AS_IN_C((N-1)),
};
// clang-format on

START_TEST(an_expression_has_the_value_that_it_has_in_c)
{
    for (const struct dialect *dialect = SPIM; dialect <= MIPSY; dialect++) {
        struct buffer source = {0};
        buffer_printf(&source, "N = B - 1\nB = 7\nV = %s\n.data\n.word %s, V", expressions[_i].text,
                      expressions[_i].text);
        struct assembly assembly = assembly_in(dialect, buffer_string(&source), NULL);
        ck_assert_str_eq(assembly_messages(&assembly), "");
        for (uint32_t at = 0, word; at < 8; at += 4) {
            ck_assert(
                program_word_at(assembly.program, assembly.program->map.data_base + at, &word));
            ck_assert_uint_eq(word, expressions[_i].value);
        }
        assembly_free(&assembly);
        buffer_free(&source);
    }
}
END_TEST

/* What is on the right is in MARS's forms, and is what mipsy's table of instructions gives. */
static const char *const mipsy_twins[][2] = {
    {"push $s0", "addiu $sp, $sp, -4\nsw $s0, 0($sp)"},
    {"pop $s0", "lw $s0, 0($sp)\naddiu $sp, $sp, 4"},
    {"begin", "addiu $sp, $sp, -4\nsw $fp, 0($sp)\naddu $fp, $0, $sp"},
    {"end", "addiu $sp, $fp, 4\nlw $fp, 0($fp)"},
    {"incr $t0; decr $t1", "addiu $t0, $t0, 1\naddiu $t1, $t1, -1"},
    {"zeb $t0, $t1\nzeh $t0", "andi $t0, $t1, 255\nandi $t0, $t0, 65535"},
    {"sub $t0, 5, $t1", "ori $at, $0, 5\nsub $t0, $at, $t1"},
    {"mult $t0, 0b101", "ori $at, $0, 5\nmult $t0, $at"},
    {"addi $t0, $t1, $t2", "add $t0, $t1, $t2"},
    {"sll $t0, 0o3\nneg $t1", "sll $t0, $t0, 3\nsub $t1, $0, $t1"},
    {"li $t0, x + 2*2\n.data\nx:", "lui $at, 0x1001\nori $t0, $at, 4"},
    {"a: bne $t0, x + 8, a\n.data\nx:", "a: lui $at, 0x1001\nori $at, $at, 8\nbne $at, $t0, a"},
    {"add $t0, x, $t1\n.data\nx:", "lui $at, 0x1001\nori $at, $at, 0\nadd $t0, $at, $t1"},
    {"a: b: blt 010, $t0, a", "a: ori $at, $0, 8\nslt $at, $at, $t0\nbne $at, $0, a"},
    {".data\nx: .space 12\ny: SIZE = (y - x) / 4\n.text\nli $t0, SIZE", "ori $t0, $0, 3"},
    {".macro add_to(%r, %n)\naddi %r, %n * 2\n.end_macro\nadd_to($t0, -3)", "addi $t0, $t0, -6"},
};

START_TEST(mipsy_s_forms_become_what_its_table_says)
{
    struct assembly own = assembly_in(MIPSY, mipsy_twins[_i][0], NULL);
    struct assembly plain = assembly_in(&dialects[DIALECT_MARS], mipsy_twins[_i][1], NULL);
    ck_assert_str_eq(assembly_messages(&own), "");
    ck_assert_str_eq(assembly_words(&own), assembly_words(&plain));
    assembly_free(&own);
    assembly_free(&plain);
}
END_TEST

START_TEST(mipsy_s_files_see_each_other_s_names)
{
    struct assemble_options options = assemble_options_native();
    options.dialect = MIPSY;
    struct assembly assembly = assembly_of_files(
        TEST_FILES({"a.s", "main: li $a0, SIZE\nj other\n"}, {"b.s", "SIZE = 3\nother: j main\n"}),
        2, options);
    ck_assert_str_eq(assembly_messages(&assembly), "");
    ck_assert_str_eq(assembly_words(&assembly), "34040003 08100002 08100000");
    assembly_free(&assembly);
}
END_TEST

static const struct {
    const char *source, *summary, *words;
} mistakes[] = {
    {"li $t0, 4 / (2 - 2)", "error arithmetic 1", "divides by zero"},
    {"li $t0, 1 << 64", "error arithmetic 1", "0 to 63"},
    {"li $t0, (1 + 2", "error arithmetic 1", "never closed"},
    {"li $t0, 1 +", "error arithmetic 1", "must follow '+'"},
    {"N =", "error arithmetic 1", "must follow '='"},
    {"N = 1.5", "error arithmetic 1", "a real number"},
    {"N = $t0\nli $t0, N", "error arithmetic 1", "only when the program runs"},
    {"lw $t0, ($t1+4)", "error arithmetic 1", "only when the program runs"},
    {"add $t0, $t1 * 2", "error arithmetic 1", "only when the program runs"},
    {"li $t0, main * 2", "error arithmetic 1", "not known yet"},
    {"SIZE = 4\nli $t0, SIZ * 2", "error undefined-name 2", "did you mean 'SIZE'"},
    {"sll $t0, $t0, WIDTH", "error undefined-name 1", "SIZE = 10"},
    {"N = 1\nN = 2", "error bad-eqv 2", "already defined"},
    {"N = 1 2", "error bad-eqv 1", "left over"},
    {"A = C\nC = A + 1\nli $t0, A", "error bad-eqv 1", "in terms of itself"},
    {"$t0 = 4", "error bad-eqv 1", "cannot name a constant"},
    {"N = 1\nN: nop", "error duplicate-label 2", "is a constant"},
    {"N = 40\nsll $t0, $t0, N", "error out-of-range 2", "'N' is defined here"},
    {"li $t0, 1 << 32", "warning out-of-range 1", "does not fit"},
    {"lw $t0, 4($t10)", "error unknown-register 1", "$t0 to $t9"},
    {"nop ; does nothing", "error comment-style 1", "starts with '#'"},
    {"li $t0, 3 // three", "error comment-style 1", "starts with '#'"},
    {"li $t0, 3 < 4", "error stray-character 1", "no meaning"},
    {".data\n.word 1:-1", "error bad-directive 2", "the count"},
    {".data\n.word 1:", "error bad-directive 2", "the count"},
    {"li.s $f0, $t0", "error bad-operands 1", "a real number"},
};

START_TEST(a_mistake_has_one_message_that_names_it)
{
    for (const struct dialect *dialect = SPIM; dialect <= MIPSY; dialect++) {
        if (dialect == MIPSY && strstr(mistakes[_i].source, "li.s"))
            continue;
        struct assembly assembly = assembly_in(dialect, mistakes[_i].source, NULL);
        ck_assert_str_eq(assembly_summary(&assembly), mistakes[_i].summary);
        const char *said = assembly_messages(&assembly);
        ck_assert_msg(strstr(said, mistakes[_i].words), "%s", said);
        ck_assert_msg(!strstr(said, "MARS") && !strstr(said, ".eqv"), "%s", said);
        assembly_free(&assembly);
    }
}
END_TEST

START_TEST(a_missing_label_is_a_fault_in_spim_only_if_its_use_is_run)
{
    struct assembly assembly = assembly_in(SPIM, "first: la $a0, nowhere", NULL);
    ck_assert_str_eq(assembly_summary(&assembly), "warning undefined-label 1");
    uint32_t word;
    ck_assert(
        program_word_at(assembly.program, assembly.program->statements.items[0].address, &word));
    ck_assert_uint_eq(word, isa_insns[INSN_JR].match);
    assembly_free(&assembly);
}
END_TEST

START_TEST(depth_has_a_limit)
{
    struct buffer source = {0};
    buffer_add_string(&source, "li $t0, ");
    buffer_repeat(&source, "(-~"[_i], 100000);
    buffer_add_string(&source, "1");
    struct assembly assembly = assembly_in(SPIM, buffer_string(&source), NULL);
    ck_assert_str_eq(assembly_summary(&assembly), "error too-large 1");
    assembly_free(&assembly);
    buffer_free(&source);
}
END_TEST

START_TEST(a_constant_cannot_multiply_a_long_label)
{
    struct buffer source = {0};
    buffer_add_string(&source, "A = ");
    buffer_repeat(&source, 'x', 300000);
    for (int i = 0; i < 30000; i++)
        buffer_printf(&source, "\nB%d = A", i);
    struct assembly assembly = assembly_in(SPIM, buffer_string(&source), NULL);
    ck_assert_str_eq(assembly_summary(&assembly), "error too-large 1");
    assembly_free(&assembly);
    buffer_free(&source);
}
END_TEST

static void try_forms(void *context, const char *mnemonic)
{
    struct language_form forms[LANGUAGE_MOST_FORMS];
    size_t count = language_forms(context, text_of(mnemonic), forms);
    ck_assert_msg(count > 0 && count <= LANGUAGE_MOST_FORMS, "%s", mnemonic);
    struct buffer text = {0};
    manual_add_full_name(&text, mnemonic);
    ck_assert_msg(text.size > 0 && text.data[0] != ',', "%s has no full name", mnemonic);
    for (size_t i = 0; i < count; i++) {
        buffer_truncate(&text, 0);
        manual_add_expansion(&text, &forms[i]);
        ck_assert_msg(text.size > 0, "%s does not assemble", forms[i].syntax);
    }
    buffer_free(&text);
}

START_TEST(every_form_that_is_listed_assembles)
{
    language_each_mnemonic(&dialects[_i], try_forms, (void *)&dialects[_i]);
}
END_TEST

START_TEST(a_constant_is_in_the_index_with_its_uses)
{
    struct name_index names = {0};
    struct assembly assembly = assembly_in(SPIM, "li $t0, B*2; nop\nB = 4\nC = B", &names);
    size_t uses = 0;
    VEC_EACH(const struct name_occurrence, name, &names.occurrences) {
        if (!text_is(span_text(name->span), "B"))
            continue;
        ck_assert(name->definition && name->definition->span.line == 2);
        uses += !name->defines;
    }
    ck_assert_uint_eq(uses, 2);
    name_index_free(&names);
    assembly_free(&assembly);
}
END_TEST

START_TEST(the_formatter_lines_up_constants_and_leaves_long_strings_alone)
{
    struct buffer out = {0};
    formatter_format(
        &out, text_of("  N = 4*2\nLONGER_NAME   =  N\n.ascii \"a\n  nop\nb\"\nadd $t0,N; nop\n"),
        (struct formatter_options){8, false, SPIM});
    ck_assert_str_eq(buffer_string(&out), "N               = 4*2\n"
                                          "LONGER_NAME     = N\n"
                                          ".ascii \"a\n  nop\nb\"\n"
                                          "        add     $t0, N; nop\n");
    buffer_free(&out);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, an_expression_has_the_value_that_it_has_in_c, 0,
                        COUNT_OF(expressions));
    tcase_add_loop_test(tests, mipsy_s_forms_become_what_its_table_says, 0, COUNT_OF(mipsy_twins));
    tcase_add_test(tests, mipsy_s_files_see_each_other_s_names);
    tcase_add_loop_test(tests, a_mistake_has_one_message_that_names_it, 0, COUNT_OF(mistakes));
    tcase_add_test(tests, a_missing_label_is_a_fault_in_spim_only_if_its_use_is_run);
    tcase_add_loop_test(tests, depth_has_a_limit, 0, 3);
    tcase_add_test(tests, a_constant_cannot_multiply_a_long_label);
    tcase_add_loop_test(tests, every_form_that_is_listed_assembles, 0, DIALECT_COUNT);
    tcase_add_test(tests, a_constant_is_in_the_index_with_its_uses);
    tcase_add_test(tests, the_formatter_lines_up_constants_and_leaves_long_strings_alone);
}
