/* What the assembler makes. Where it agrees with MARS, the conformance cases are the test; these
 * are for the Program's records, MARS's defects and the choice of a folder's files. */
#include "assemble/language.h"
#include "assembly.h"
#include "unit.h"

/* Programs that MARS gets wrong, each beside a spelling that it gets right. */
static const char *const same_words[][2] = {
    {"table: lw $t0, table+4", "x: lw $t0, x+4"},
    {"b add\nadd: nop", "b x\nx: nop"},
    {".globl add\nadd: lw $t0, add+4", "x: lw $t0, x+4"},
    {"swr $t0, 40000", "ori $at, $0, 40000\nswr $t0, 0($at)"},
    {"x: bgt $t0, 0x7fffffff, x", "x: li $at, 0x7fffffff\nslt $at, $at, $t0\nbnez $at, x"},
    {"x: ble $t0, 0x7fffffff, x", "x: li $at, 0x7fffffff\nslt $at, $at, $t0\nbeqz $at, x"},
    {".macro m(%a, %b)\n%a: li $t0, %b\n.end_macro\nm(x, -5)", "li $t0, -5"},
    {".macro m %a\nli $t0, %a\n.end_macro\nm -5", "li $t0, -5"},
    {".globl x\n.globl x\nx: nop", "nop"},
    {".eqv C 'a'\nli $t0, C\nli $t0, -C", "li $t0, 97\nli $t0, -97"},
    {".macro m(%a, %ab)\nmove %ab, %a\n.end_macro\nm($t0, $t1)", "move $t1, $t0"},
    {".macro m\nt: beqz $t0, t\n.end_macro\nm\nm", "x: beqz $t0, x\ny: beqz $t0, y"},
    {".macro m\nb: b b\n$L: j $L\n.end_macro\nm", "x: b x\ny: j y"},
    {".macro m(%a)\n.eqv K %a\nli $t0, K\n.end_macro\nm(1)\nm(2)\nli $t1, K",
     "li $t0, 1\nli $t0, 2\nli $t1, 2"},

    /* And MARS's own oddities. */
    {"or $010, $0x9, $08\nmov.s $f, $f01", "or $8, $9, $8\nmov.s $f0, $f1"},
    {".macro m\nli $t0, K\n.end_macro\nm\n.eqv K 4", "li $t0, 4"},
    {".eqv R $t1\naddi $t0, R-5", "addi $t0, $t1, -5"},
    {".data:\n.text:\nnop", "nop"},
};

START_TEST(gives_the_words_that_are_meant)
{
    struct assembly actual = assembly_of(same_words[_i][0]);
    struct assembly expected = assembly_of(same_words[_i][1]);
    ck_assert_str_eq(assembly_messages(&actual), "");
    ck_assert_str_ne(assembly_words(&expected), "");
    ck_assert_str_eq(assembly_words(&actual), assembly_words(&expected));
    assembly_free(&actual);
    assembly_free(&expected);
}
END_TEST

static const struct {
    const char *source;
    uint32_t address;
    const char *bytes;
} stored[] = {
    {".data\nadd: .word add, -1", 0x10010000, "00000110ffffffff"},
    {".data\n.float -.5\n.float 0\n.double -Infinity", 0x10010000,
     "000000bf00000000000000000000f0ff"},
    {".data\n.byte 1\np: .word p", 0x10010004, "04000110"},
    {".kdata\n.byte 1\n.word 2", 0x90000004, "02000000"},
    {".data\n.asciiz \"a\\\\\" \"b\"", 0x10010000, "615c006200"},
    {".data\n.ascii \"\xc3\xa9\xe2\x82\xac\"", 0x10010000, "e9e282ac"},
    {".data\n.byte 0xff, -128", 0x10010000, "ff80"},
};

START_TEST(stores_the_bytes_that_are_meant)
{
    struct assembly assembly = assembly_of(stored[_i].source);
    ck_assert_str_eq(assembly_messages(&assembly), "");
    ck_assert_str_eq(assembly_bytes(&assembly, stored[_i].address), stored[_i].bytes);
    assembly_free(&assembly);
}
END_TEST

START_TEST(stores_wide_characters_as_mars_does_when_asked)
{
    const char *source = ".data\n.ascii \"\xe2\x82\xac\xf0\x9f\x98\x80\xe9\"";
    struct assembly assembly =
        assembly_of_files(TEST_FILES({"main.asm", source}), 1, assemble_options_mars());
    ck_assert_str_eq(assembly_bytes(&assembly, 0x10010000), "ac3d00fd");
    assembly_free(&assembly);
}
END_TEST

START_TEST(a_value_above_a_local_label_binds_to_it)
{
    struct assembly assembly = assembly_of_files(
        TEST_FILES({"a.asm", ".globl x\nx: nop"}, {"b.asm", ".data\n.word x\nx:"}), 2,
        assemble_options_native());
    ck_assert_str_eq(assembly_bytes(&assembly, 0x10010000), "04000110");
    assembly_free(&assembly);
}
END_TEST

static void assert_span(struct span span, uint32_t line, const char *text)
{
    ck_assert_uint_eq(span.line, line);
    ck_assert_msg(text_is(span_text(span), text), "'%.*s'", TEXT_ARG(span_text(span)));
}

START_TEST(records_where_everything_came_from)
{
    const char *first = ".include \"macros.inc\"\n"
                        ".data\n"
                        ".byte 1\n"
                        "list: .word 1, 2  # two\n"
                        ".space 6\n"
                        ".extern shared 12\n"
                        ".text\n"
                        "  LA $a0, list+4\n"
                        "  call(helper)\n";
    struct assembly assembly = assembly_of_files(
        TEST_FILES({"main.asm", first}, {"lib.asm", ".globl helper\nhelper: jr $ra"},
                   {"macros.inc", ".macro call(%f)\njal %f\n.end_macro"}),
        2, assemble_options_native());
    const struct program *program = assembly.program;
    ck_assert_str_eq(assembly_messages(&assembly), "");
    ck_assert_uint_eq(program->modules.count, 2);
    ck_assert_uint_eq(program->files.count, 3);

    const struct symbol *list = program_find_symbol(program, text_of("list"));
    ck_assert(list->address == 0x10010004 && !list->global && !list->code && list->module == 0);
    const struct symbol *helper = program_find_symbol(program, text_of("helper"));
    ck_assert(helper->address == 0x0040000c && helper->global && helper->code &&
              helper->module == 1);
    assert_span(helper->span, 2, "helper");
    ck_assert_uint_eq(program_find_symbol(program, text_of("shared"))->size, 12);

    const struct statement *load = program_statement_at(program, 0x00400004);
    ck_assert(load->address == 0x00400000 && load->words == 2 && load->pseudo);
    ck_assert_str_eq(load->mnemonic, "la");
    ck_assert_ptr_eq(load->label, list);
    assert_span(load->span, 8, "LA $a0, list+4");

    const struct statement *call = program_statement_at(program, 0x00400008);
    ck_assert(!call->pseudo && call->label == helper);
    assert_span(call->span, 2, "jal %f");
    assert_span(span_outermost(call->span), 9, "call(helper)");

    ck_assert_ptr_null(program_datum_at(program, 0x10010001));
    const struct datum *words = program_datum_at(program, 0x1001000b);
    ck_assert(words->address == 0x10010004 && words->size == 8 && words->type == DATUM_WORD);
    assert_span(words->span, 4, ".word 1, 2");
    ck_assert_int_eq(program_datum_at(program, 0x10010011)->type, DATUM_SPACE);
    assembly_free(&assembly);
}
END_TEST

START_TEST(starts_where_it_is_told)
{
    const struct test_file *files =
        TEST_FILES({"main.asm", ".globl main\nf: jr $ra\nmain: nop\ng: nop\n.data\nd:"});
    static const struct {
        const char *label, *summary;
        uint32_t entry;
    } cases[] = {{NULL, "", 0x00400004},
                 {"g", "", 0x00400008},
                 {"d", "error bad-entry 0", 0x00400000},
                 {"h", "error bad-entry 0", 0x00400000}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct assemble_options options = assemble_options_native();
        options.entry_label = cases[i].label;
        struct assembly assembly = assembly_of_files(files, 1, options);
        ck_assert_str_eq(assembly_summary(&assembly), cases[i].summary);
        ck_assert_uint_eq(assembly.program->entry, cases[i].entry);
        assembly_free(&assembly);
    }
}
END_TEST

#define GLOBAL_MAIN ".globl main\nmain: nop"
#define ROUTINE ".data\nx: .word 1\n.text\nf: jr $ra"

static const struct {
    struct test_file files[6];
    const char *main_file;
    const char *outcome; /* the modules in order, or the summary of the messages */
} folders[] = {
    {{{"p/c.s", ROUTINE}, {"p/b.ASM", GLOBAL_MAIN}, {"p/a.mips", "main: nop"}},
     NULL,
     "p/b.ASM p/a.mips p/c.s "},
    {{{"p/a.s", "nop"}, {"p/b.s", "main: nop"}}, NULL, "p/b.s p/a.s "},
    {{{"p/a.s", ".macro m\nnop\n.end_macro\n" ROUTINE}, {"p/b.s", ".data\nx: .word 1\n.text\nnop"}},
     NULL,
     "p/b.s p/a.s "},
    {{{"p/a.s", ROUTINE}, {"p/b.s", ".include \"A.S\""}}, NULL, "p/b.s "},
    {{{"p/a.s", GLOBAL_MAIN}, {"p/b.s", "j main\n.include \"../p/a.s\""}}, NULL, "p/b.s "},
    {{{"p/a.s", ROUTINE}, {"p/._a.s", "?"}, {"p/notes.txt", "?"}, {"p/old.s/a.s", "?"}},
     NULL,
     "p/a.s "},
    {{{"p/a.s", ""}, {"p/b.s", "nop"}}, NULL, "p/b.s p/a.s "},
    {{{"p/a.s", "main: nop"}, {"p/b.s", "main: nop"}}, "b.s", "p/b.s p/a.s "},
    {{{"p/a.s", "main: nop"}, {"p/b.s", "main: nop"}}, "./p/b.s", "p/b.s p/a.s "},
    {{{"p/a.s", "main: nop"}, {"p/b.s", "main: nop"}}, "c.s", "error cannot-read 0"},
    {{{"p/a.s", "main: nop"}, {"p/b.s", "main: nop"}}, NULL, "error no-main-file 0"},
    {{{"p/a.s", GLOBAL_MAIN}, {"p/b.s", GLOBAL_MAIN}, {"p/c.s", "nop"}},
     NULL,
     "error no-main-file 0"},
    {{{"p/a.s", ROUTINE}, {"p/b.s", ROUTINE}}, NULL, "error no-main-file 0"},
    {{{"p/a.s", ".include \"b.s\""}, {"p/b.s", ".include \"a.s\""}}, NULL, "error include-cycle 1"},
    {{{"p/a.s", ROUTINE}, {"p/b.s", "main: nop ; oops"}}, NULL, "error comment-style 1"},
    {{{"p/notes.txt", "?"}}, NULL, "error cannot-read 0"},
    {{{"q/a.s", "nop"}}, NULL, "error cannot-read 0"},
};

START_TEST(orders_the_files_of_a_folder)
{
    struct assemble_options options = assemble_options_native();
    struct file_reader reader = test_reader(folders[_i].files);
    struct assembly assembly = {0};
    assembly.program =
        assemble_folder("p/", folders[_i].main_file, &options, &reader, &assembly.messages);
    VEC_EACH(const struct source_file *, module, &assembly.program->modules)
        buffer_printf(&assembly.text, "%s ", (*module)->path);
    const char *outcome =
        assembly.messages.errors ? assembly_summary(&assembly) : buffer_string(&assembly.text);
    ck_assert_str_eq(outcome, folders[_i].outcome);
    assembly_free(&assembly);
}
END_TEST

/* An operand that the word of a form's syntax allows. */
static const char *sample_operand(const char *word)
{
    return strcmp(word, "label") == 0 || strcmp(word, "address") == 0 ? "x"
           : strcmp(word, "offset(base)") == 0                        ? "4($sp)"
           : word[0] == 'r' || strcmp(word, "c0") == 0                ? "$t0"
           : word[0] == 'f' && strcmp(word, "flag") != 0              ? "$f2"
                                                                      : "3";
}

static void try_every_form(void *count, const char *mnemonic)
{
    struct language_form forms[LANGUAGE_MOST_FORMS];
    size_t total = language_forms(&dialects[DIALECT_MARS], text_of(mnemonic), forms);
    ck_assert_uint_gt(total, 0);
    for (struct language_form *form = forms; form < forms + total; form++) {
        ck_assert_uint_gt(strlen(form->description), 0);
        struct buffer source = {0};
        char *rest;
        buffer_printf(&source, "x: %s", strtok_r(form->syntax, ", ", &rest));
        for (const char *word; (word = strtok_r(NULL, ", ", &rest));) {
            ck_assert_ptr_nonnull(language_operand(text_of(word)));
            buffer_printf(&source, " %s", sample_operand(word));
        }
        struct assembly assembly = assembly_of(buffer_string(&source));
        ck_assert_str_eq(assembly_messages(&assembly), "");
        ck_assert_str_eq(assembly.program->statements.items[0].mnemonic, mnemonic);
        assembly_free(&assembly);
        buffer_free(&source);
    }
    ++*(size_t *)count;
}

START_TEST(every_form_that_is_listed_assembles)
{
    size_t count = 0;
    language_each_mnemonic(&dialects[DIALECT_MARS], try_every_form, &count);
    ck_assert_uint_eq(count, 187); /* as many as MARS has */
    ck_assert_str_eq(language_mnemonic(&dialects[DIALECT_MARS], text_of("C.Lt.D")), "c.lt.d");
    ck_assert_ptr_null(language_mnemonic(&dialects[DIALECT_MARS], text_of("seb")));
    ck_assert_ptr_null(language_mnemonic(&dialects[DIALECT_MARS], text_of("")));
    ck_assert_int_eq(directive_find(&dialects[DIALECT_MARS], text_of(".ASCIIZ")), DIRECTIVE_ASCIIZ);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, gives_the_words_that_are_meant, 0, COUNT_OF(same_words));
    tcase_add_loop_test(tests, stores_the_bytes_that_are_meant, 0, COUNT_OF(stored));
    tcase_add_test(tests, stores_wide_characters_as_mars_does_when_asked);
    tcase_add_test(tests, a_value_above_a_local_label_binds_to_it);
    tcase_add_test(tests, records_where_everything_came_from);
    tcase_add_test(tests, starts_where_it_is_told);
    tcase_add_loop_test(tests, orders_the_files_of_a_folder, 0, COUNT_OF(folders));
    tcase_add_test(tests, every_form_that_is_listed_assembles);
}
