/* A fix makes its message go away, and gives the program that was meant. */
#include "assembly.h"
#include "unit.h"

static size_t offset_of(const struct fix_edit *edit)
{
    return edit->span.file->line_starts[edit->span.line - 1] + edit->span.offset;
}

/* Appends the text of a file as a fix leaves it. */
static void apply(struct buffer *out, const struct source_file *file, const struct fix *fix)
{
    size_t done = 0;
    for (size_t at = 0; at <= file->text.size; at++) {
        for (const struct fix_edit *edit = fix->edits; edit; edit = edit->next) {
            if (edit->span.file != file || offset_of(edit) != at)
                continue;
            ck_assert_uint_ge(at, done);
            buffer_add_text(out, text_slice(file->text, done, at));
            buffer_add_string(out, edit->text);
            done = at + edit->span.size;
        }
    }
    buffer_add_text(out, text_from(file->text, done));
}

/* The file a.asm, and perhaps b.asm, which is a module if `modules` is 2. */
static struct assembly assemble_pair(struct text a, const char *b, size_t modules)
{
    return assembly_of_files(TEST_FILES({"a.asm", a.data, a.size}, {"b.asm", b ? b : ""}), modules,
                             assemble_options_native());
}

struct cure {
    const char *before, *after;
    const char *other, *other_after; /* b.asm, which is a module if it is to change */
};

/* Applies the first fix of the first message. The result must have no message at all. */
static void check_cure(struct text before, const struct cure *cure)
{
    size_t modules = cure->other_after ? 2 : 1;
    struct assembly wrong = assemble_pair(before, cure->other, modules);
    ck_assert_uint_gt(wrong.messages.list.count, 0);
    const struct diagnostic *message = wrong.messages.list.items[0];
    if (message->code == CODE_NOT_IN_MARS && !message->span.line)
        message = wrong.messages.list.items[1];
    ck_assert_msg(message->fixes, "%s", assembly_messages(&wrong));

    struct buffer texts[2] = {0};
    for (size_t i = 0; i < modules; i++)
        apply(&texts[i], wrong.program->modules.items[i], message->fixes);
    ck_assert_str_eq(buffer_string(&texts[0]), cure->after);
    if (cure->other_after)
        ck_assert_str_eq(buffer_string(&texts[1]), cure->other_after);
    struct assembly right = assemble_pair(
        text_of(cure->after), cure->other_after ? cure->other_after : cure->other, modules);
    ck_assert_str_eq(assembly_summary(&right), "");
    buffer_free(&texts[0]);
    buffer_free(&texts[1]);
    assembly_free(&wrong);
    assembly_free(&right);
}

// clang-format off
static const struct cure cures[] = {
    /* Comments */
    {"li $t0, 1 ; add one to it", "li $t0, 1 # add one to it"},
    {"nop // it's fine", "nop # it's fine"},
    {"syscall;", "syscall"},
    {"main;\nj main", "main:\nj main"},
    {"  li $v0, 10; syscall", "  li $v0, 10\n  syscall"},
    {"; jr $ra\nnop", "# jr $ra\nnop"},
    {"nop /* one */", "nop # one"},
    {"/* one\n\n * two\n */\nnop", "# one\n\n # * two\n\nnop"},

    /* Quotes and pasted text */
    {".data\n.asciiz \u201cit\u2019s\u201d # \u201cso\u201d", ".data\n.asciiz \"it\u2019s\" # \u201cso\u201d"},
    {".data\n.asciiz \u2018it\u2019s\u2019", ".data\n.asciiz \"it\u2019s\""},
    {".data\n.asciiz\u201c\\\"a\\\" b\u201d", ".data\n.asciiz\"\\\"a\\\" b\""},
    {".include \"b.asm", ".include \"b.asm\"", "nop"},
    {"li $a0, \u2018a\u2019", "li $a0, 'a'"},
    {".data\n.asciiz \"hi\u201d", ".data\n.asciiz \"hi\""},
    {".data\n.asciiz \"hi\u201d # c", ".data\n.asciiz \"hi\" # c"},
    {".data\n.asciiz \"n: ", ".data\n.asciiz \"n: \""},
    {".data\n.asciiz \"hi  # c", ".data\n.asciiz \"hi\"  # c"},
    {".data\n.asciiz \"Enter item #1: ", ".data\n.asciiz \"Enter item #1: \""},
    {".data\n.asciiz \"Enter # of items: ", ".data\n.asciiz \"Enter # of items: \""},
    {".data\n.asciiz \"item #1\t# c", ".data\n.asciiz \"item #1\"\t# c"},
    {".data\n.asciiz \"hi # a greeting", ".data\n.asciiz \"hi\" # a greeting"},
    {".data\n.asciiz \u201cSay \u201chi\u201d, now\u201d", ".data\n.asciiz \"Say \u201chi\u201d, now\""},
    {".data\n.asciiz \u201cSay \"hi\" now\u201d", ".data\n.asciiz \"Say \\\"hi\\\" now\""},
    {".data\n.asciiz \u201cn: \u201c # \u201cso\u201d", ".data\n.asciiz \"n: \" # \u201cso\u201d"},
    {".data\n.asciiz \"hi'", ".data\n.asciiz \"hi\""},
    {".data\n.asciiz 'hi there'", ".data\n.asciiz \"hi there\""},
    {"li $a0, '\\n # c", "li $a0, '\\n' # c"},
    {"li $a0, \"a\"", "li $a0, 'a'"},
    {".data\n.asciiz \"C:\\tmp\\\\new.txt\"", ".data\n.asciiz \"C:/tmp/new.txt\""},
    {".data\n.asciiz \"/\\ \\_\\n\"", ".data\n.asciiz \"/\\\\ \\\\_\\n\""},
    {"addi $t0, $t0, \u20134", "addi $t0, $t0, -4"},
    {"li\u00a0$t0,\u00a01\n.data\n\u200b.ascii \"\u00a0\"", "li $t0, 1\n.data\n .ascii \"\u00a0\""},

    /* Other languages */
    {"lw $t0, 4[$sp]", "lw $t0, 4($sp)"},
    {".data\n.word {1, 2}", ".data\n.word 1, 2"},
    {"SIZE = 4\nli $t0, SIZE", ".eqv SIZE 4\nli $t0, SIZE"},
    {"li $t0, 0b1111", "li $t0, 0xf"},
    {"lw $t0, 2*4($sp)", "lw $t0, 8($sp)"},
    {".data\n.word 4+1", ".data\n.word 5"},
    {"f: call f", "f: jal f"},
    {"ret", "jr $ra"},
    {"inc $s1", "addi $s1, $s1, 1"},
    {"\tpush $s0 # c\r\nnop", "\taddiu $sp, $sp, -4\r\n\tsw $s0, 0($sp) # c\r\nnop"},
    {"c.gt.s $f0, $f2", "c.lt.s $f2, $f0"},
    {".data\n.string \"a\"", ".data\n.asciiz \"a\""},
    {"f: nop\n  .end f", "f: nop\n"},

    /* Mnemonics and directives */
    {"syscal", "syscall"},
    {"add$t0, $t0, $t0", "add $t0, $t0, $t0"},
    {".data\nx: .wrod 1", ".data\nx: .word 1"},
    {".data\n.word17", ".data\n.word 17"},
    {"data\nx: .word 1", ".data\nx: .word 1"},
    {".data\nx: word 1", ".data\nx: .word 1"},
    {".text main: nop", ".text\nmain: nop"},
    {".data\n.word 1 .word 2", ".data\n.word 1\n.word 2"},
    {".data\n.word \"hi\"", ".data\n.asciiz \"hi\""},
    {".data\n.byte \"a\"", ".data\n.byte 'a'"},
    {"nop\n.align 2\nnop", "nop\n\nnop"},
    {".include b.asm", ".include \"b.asm\"", "nop"},
    {".include \"b.asn\"", ".include \"b.asm\"", "nop"},

    /* Registers */
    {"move $T0, $t1", "move $t0, $t1"},
    {"li $vo, 1", "li $v0, 1"},
    {"move $t0, $zer0", "move $t0, $zero"},
    {"li $r8, 1", "li $8, 1"},
    {"li $s8, 1", "li $fp, 1"},
    {"li $t0. 1", "li $t0, 1"},
    {"li %t0, 1", "li $t0, 1"},
    {"li $ t0, 1", "li $t0, 1"},
    {"lw $t0, 4(sp)", "lw $t0, 4($sp)"},
    {"x: la $t0, $x", "x: la $t0, x"},

    /* Operands */
    {"x: li $t0, x", "x: la $t0, x"},
    {"j $ra", "jr $ra"},
    {"jal $ra", "jr $ra"},
    {"jal $t0", "jalr $t0"},
    {"add $t0, $t1", "add $t0, $t0, $t1"},
    {"sw 4($sp), $t0", "sw $t0, 4($sp)"},
    {"lw $t0, $t1", "lw $t0, ($t1)"},
    {"lw $t0, 4($sp # c", "lw $t0, 4($sp) # c"},
    {"x: lw $t0, x-4", "x: lw $t0, x+-4"},
    {"addi $t0, $t0, - 4", "addi $t0, $t0, -4"},
    {"x: j x:", "x: j x"},
    {"  syscall 10", "  li $v0, 10\n  syscall"},
    {"  li $v0, 10 syscall", "  li $v0, 10\n  syscall"},
    {"li $t0, 0 the total", "li $t0, 0 # the total"},

    /* Labels */
    {"done\nnop", "done:\nnop"},
    {"ret\nj ret", "ret:\nj ret"},
    {".data\nb .word 1", ".data\nb: .word 1"},
    {".data\narray\n.word 1\n.text\nla $t0, array", ".data\narray:\n.word 1\n.text\nla $t0, array"},
    {"a: b: nop", "a:\nb: nop"},
    {"end-loop: j end-loop", "end_loop: j end_loop"},
    {"loop: j lop\nb lop\n.data\n.word lop", "loop: j loop\nb loop\n.data\n.word loop"},
    {".globl mian\nmain: nop", ".globl main\nmain: nop"},
    {".globl start\nnop", "\nnop"},
    {"jal f", "jal f", "nop\n  f: nop", "nop\n  .globl f\n  f: nop"},

    /* Segments */
    {".data\nx: .word 1\nend:\n\n# main\nmain:\n\n  nop", ".data\nx: .word 1\nend:\n\n.text\n# main\nmain:\n\n  nop"},
    {"x:\n.word 1\ny: .byte 2\nmain:\nnop", ".data\nx:\n.word 1\ny: .byte 2\n.text\nmain:\nnop"},
    {"nop\nloop:\nx: .word 1\nj loop", "nop\nloop:\n.data\nx: .word 1\n.text\nj loop"},
    {"nop\nloop:\nx:\n.word 1\nj loop", "nop\nloop:\n.data\nx:\n.word 1\n.text\nj loop"},
    {".kdata\n.word 1\neret", ".kdata\n.word 1\n.ktext\neret"},
    {".macro m\nnop\n.end_macro\n.data\nm", ".macro m\nnop\n.end_macro\n.data\n.text\nm"},
    {".macro m\n.data\nnop\n.end_macro\nm", ".macro m\n.data\n.text\nnop\n.end_macro\nm"},

    /* Macros and .eqv names */
    {".macro show\nnop\n.end_macro\nshwo", ".macro show\nnop\n.end_macro\nshow"},
    {".macro m\nnop\n.endm\nnop", ".macro m\nnop\n.end_macro\nnop"},
    {".macro m\nl: .end_macro", ".macro m\nl:\n.end_macro"},
    {".macro m(r)\nli r, 1\n.end_macro\nm($t0)", ".macro m(%r)\nli %r, 1\n.end_macro\nm($t0)"},
    {".macro m(%reg)\nli %rag, 1\n.end_macro\nm($t0)", ".macro m(%reg)\nli %reg, 1\n.end_macro\nm($t0)"},
    {".macro m(%a)\nnop\n.end_macro\nm(1 # c", ".macro m(%a)\nnop\n.end_macro\nm(1) # c"},
    {".eqv SIZE 4\nli $t0, SIZ", ".eqv SIZE 4\nli $t0, SIZE"},
    {"li $t0, N\n.eqv N 4 # c", ".eqv N 4 # c\nli $t0, N\n"},
    {"# top\nquit", "# top\n.include \"b.asm\"\nquit", ".macro quit\nnop\n.end_macro"},
    {"li $t0, N", ".include \"b.asm\"\nli $t0, N", ".eqv N 1"},

    /* The edit goes where the word was written. */
    {".macro m(%r)\nli %r, 1\n.end_macro\nm(t0)", ".macro m(%r)\nli %r, 1\n.end_macro\nm($t0)"},
    {".eqv R $T0\nli R, 1", ".eqv R $t0\nli R, 1"},
    {".macro m(%l)\nj %l\nj %l\n.end_macro\nloop: m(lop)", ".macro m(%l)\nj %l\nj %l\n.end_macro\nloop: m(loop)"},
    {".macro m(%r)\nmov %r, $0\n.end_macro\nm($t0)", ".macro m(%r)\nmove %r, $0\n.end_macro\nm($t0)"},
    {".macro s(%t)\n.asciiz %t\n.end_macro\n.data\ns \"hi", ".macro s(%t)\n.asciiz %t\n.end_macro\n.data\ns \"hi\""},
    {".eqv R $t1\nlw $t0, R", ".eqv R $t1\nlw $t0, (R)"},

    /* It counts in the decoded text. */
    {"\xef\xbb\xbf\u00e9: mov $t0, $t1", "\u00e9: move $t0, $t1"},
    {"# \xe9\nmov $t0, $t1 # \xe9", "# \u00e9\nmove $t0, $t1 # \u00e9"},
};

/* Mistakes with no one cure. */
static const char *const doubts[] = {
    "li $t, 1",
    "li $t10, 1",
    "nop /* one */ nop",
    "li $a0, 'yes'",
    "li $t0, 1+2*3",
    "lw $t0, [$sp+4]",
    "ret 4",
    "DIM = 4 * 20",
    "DIM = 4 + 20",
    "x: li $t0, x-1",
    "f: save_all",
    "x: la $a0, space",
    "add $t0, $t0, $t0, x",
    ".data\n.asciiz \"ends in \\",
    ".macro m(%v)\nli $t0, %v\n.end_macro\nm(1)\nm($t1)",
    ".eqv OP addi\nOP $t0, $t0, $t0",
    ".globl a, gone\na: nop",
    "show", /* b.asm has it, but has code too */
};
// clang-format on

START_TEST(cures_the_mistake)
{
    check_cure(text_of(cures[_i].before), &cures[_i]);
}
END_TEST

START_TEST(cures_a_file_in_utf16)
{
    static const char bytes[] = "\xff\xfe\xe9\0:\0r\0e\0t\0";
    check_cure((struct text){bytes, sizeof bytes - 1}, &(struct cure){.after = "\u00e9:jr $ra"});
}
END_TEST

START_TEST(offers_nothing_in_doubt)
{
    struct assembly assembly =
        assemble_pair(text_of(doubts[_i]), "nop\n.macro show\n.end_macro", 1);
    ck_assert_uint_gt(assembly.messages.list.count, 0);
    VEC_EACH(struct diagnostic *, message, &assembly.messages.list)
        ck_assert_msg(!(*message)->fixes, "%s", (*message)->fixes->title);
    assembly_free(&assembly);
}
END_TEST

START_TEST(offers_each_of_a_few_equals)
{
    struct assembly assembly = assembly_of("loop1: nop\nloop2: j loop");
    const struct fix *fix = assembly.messages.list.items[0]->fixes;
    ck_assert_str_eq(fix->title, "Change to 'loop1'");
    ck_assert_str_eq(fix->next->title, "Change to 'loop2'");
    ck_assert_ptr_null(fix->next->next);
    assembly_free(&assembly);
}
END_TEST

START_TEST(offers_both_ends_of_a_string)
{
    struct assembly assembly = assembly_of(".data\n.asciiz \"item #1: ");
    const struct fix *fix = assembly.messages.list.items[0]->fixes;
    apply(&assembly.text, fix->edits->span.file, fix->next);
    ck_assert_str_eq(buffer_string(&assembly.text), ".data\n.asciiz \"item\" #1: ");
    assembly_free(&assembly);
}
END_TEST

START_TEST(exports_from_a_file_outside_the_program)
{
    struct assembly assembly = assemble_pair(text_of("jal f"), "\xef\xbb\xbfnop\r\nf: nop", 1);
    const struct fix *fix = assembly.messages.list.items[0]->fixes;
    ck_assert_str_eq(fix->edits->span.file->path, "b.asm");
    apply(&assembly.text, fix->edits->span.file, fix);
    ck_assert_str_eq(buffer_string(&assembly.text), "nop\r\n.globl f\r\nf: nop");
    assembly_free(&assembly);
}
END_TEST

/* What the example of each code becomes. That of private-label is among the cures above. */
static const struct {
    enum code code;
    const char *after;
} examples[] = {
    {CODE_NOT_IN_MARS, "        li $v0, 10"},
    {CODE_STRAY_CHARACTER, "        lw      $t0, ($sp)"},
    {CODE_COMMENT_STYLE, "        li      $t0, 0          # the total"},
    {CODE_CURLY_QUOTES, "        .data\nhello:  .asciiz \"Hello\""},
    {CODE_UNCLOSED_STRING, "        .data\nhello:  .asciiz \"Hello\""},
    {CODE_STRAY_BACKSLASH, "        .data\npath:   .asciiz \"labs/input.txt\""},
    {CODE_BAD_NUMBER, "        li      $t0, 0xa"},
    {CODE_ARITHMETIC, "        .data\ntable:  .space  40"},
    {CODE_UNKNOWN_INSTRUCTION, "        move     $t0, $a0"},
    {CODE_UNKNOWN_DIRECTIVE, "        .globl main\nmain:   nop"},
    {CODE_UNKNOWN_REGISTER, "        add     $t0, $t1, $t2"},
    {CODE_BAD_OPERANDS, "        add    $t0, $t1, $t2"},
    {CODE_BAD_DIRECTIVE, "        .data\nhalf:   .float   0.5"},
    {CODE_MISSING_DATA, ".data\nhello:  .asciiz \"Hello\""},
    {CODE_MISSING_TEXT, "        .data\ncount:  .word   3\n.text\nmain:   lw      $a0, count"},
    {CODE_BAD_LABEL, "loop:    addi    $t0, $t0, 1"},
    {CODE_UNDEFINED_LABEL, "Loop:   j       Loop"},
};

START_TEST(cures_the_example)
{
    check_cure(text_of(code_infos[examples[_i].code].example),
               &(struct cure){.after = examples[_i].after});
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, cures_the_mistake, 0, COUNT_OF(cures));
    tcase_add_test(tests, cures_a_file_in_utf16);
    tcase_add_loop_test(tests, offers_nothing_in_doubt, 0, COUNT_OF(doubts));
    tcase_add_test(tests, offers_each_of_a_few_equals);
    tcase_add_test(tests, offers_both_ends_of_a_string);
    tcase_add_test(tests, exports_from_a_file_outside_the_program);
    tcase_add_loop_test(tests, cures_the_example, 0, COUNT_OF(examples));
}
