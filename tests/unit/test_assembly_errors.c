/* One mistake earns one message, and that message names the cause. */
#include "assembly.h"
#include "unit.h"

static const enum code assembly_codes[] = {
#define CODE(id, ...) CODE_##id,
#include "diagnostics/assembly_codes.def"
#undef CODE
};

START_TEST(each_example_earns_its_code_alone)
{
    const struct code_info *info = &code_infos[assembly_codes[_i]];
    if (strstr(info->example, "# options:") || strstr(info->example, "# file:") ||
        strstr(info->example, "# when"))
        return;
    struct assembly assembly = assembly_of(info->example);
    ck_assert_msg(assembly.messages.list.count == 1 &&
                      assembly.messages.list.items[0]->code == assembly_codes[_i],
                  "%s: %s", info->name, assembly_summary(&assembly));
    assembly_free(&assembly);
}
END_TEST

struct mistake {
    const char *source, *summary, *words;
};

static void check_mistake(struct assembly assembly, const struct mistake *mistake)
{
    ck_assert_str_eq(assembly_summary(&assembly), mistake->summary);
    const char *shown = assembly_messages(&assembly);
    ck_assert_msg(strstr(shown, mistake->words), "no '%s' in\n%s", mistake->words, shown);
    assembly_free(&assembly);
}

// clang-format off
static const struct mistake mistakes[] = {
    /* Habits from elsewhere */
    {"/* two\n * more\n */\nmov $t0, $t1", "error comment-style 1; error unknown-instruction 4", "'/*' does not"},
    {"nop /* open\nmov $t0, $t1", "error comment-style 1; error unknown-instruction 2", "'/*' does not"},
    {".data\n.asciiz \"hi\xe2\x80\x9d", "warning curly-quotes 2", "straight"},
    {".data\n.word {1, 2}", "error stray-character 2", "no brackets"},
    {"li $t0, 0b1111_0000", "error bad-number 1", "0xf0 or 240"},
    {".data ; values\nx: .word 1\n.text\nlw $t0, x", "error comment-style 1", "starts with '#'"},
    {"main: nop // start\nj main", "error comment-style 1", "'//' does not"},
    {"main;\nj main", "error comment-style 1", "ends with ':'"},
    {".data\nm: .asciiz \xe2\x80\x9chi there\xe2\x80\x9d\n.text\nla $a0, m", "error curly-quotes 2", "straight"},
    {"addi $t0, $t0, \xe2\x80\x93" "4", "error stray-character 1", "dash"},
    {"li $t0, 0b1010", "error bad-number 1", "0xa or 10"},
    {"li $t0, 0x123456789", "error out-of-range 1", "32 bits"},
    {"li $t0, -3000000000", "error out-of-range 1", "32 bits"},
    {"lui $t0, %hi(x)\nx:", "error arithmetic 1", "'la'"},
    {"li.s $f0, 1.0", "error unknown-instruction 1", ".float"},
    {"seb $t0, $t0", "error unknown-instruction 1", "MARS does not"},
    {".data\n.asciz \"a\"", "warning unknown-directive 2", "'.asciiz'"},

    /* Arithmetic */
    {".eqv N 4\n.data\n.word N-1", "warning arithmetic 3", "two values"},
    {"li $t0, 4*2", "error arithmetic 1", "no arithmetic"},
    {"li $t0, 4 + 2", "error arithmetic 1", "no arithmetic"},
    {"li $t0, 'a'-'A'", "error arithmetic 1", "no arithmetic"},
    {".eqv N 4\n.data\n.space N+1", "error arithmetic 3", "no arithmetic"},
    {".data\nx: .word x-4", "error arithmetic 2", "no arithmetic"},
    {"x: lw $t0, x-4", "error arithmetic 1", "'x+-4'"},
    {"lw $t0, $sp+4", "error arithmetic 1", "4($t0)"},

    /* Registers */
    {"li %t0, 1", "error unknown-register 1", "write '$t0'"},
    {"li $v0. 10", "error unknown-register 1", "commas"},
    {"msg: la $a0, $msg", "error unknown-register 1", "without '$'"},
    {"add t0, t1, t2", "error unknown-register 1", "write '$t0'"},
    {"lw $t0, 4(sp)", "error unknown-register 1", "write '$sp'"},
    {"lw $t0, sp", "error unknown-register 1", "write '$sp'"},
    {"move $s8, $sp", "error unknown-register 1", "'$fp'"},
    {"li $T0, 1", "error unknown-register 1", "lower case: '$t0'"},
    {"li $t10, 1", "error unknown-register 1", "only $t0 to $t9"},
    {"li $vo, 1", "error unknown-register 1", "mean '$v0'"},
    {"move $t0, $lo", "error unknown-register 1", "'mflo'"},
    {"add $t0, $ t1, $t2", "error unknown-register 1", "no space"},
    {"move $, $v0", "warning unknown-register 1", "$zero"},
    {"ld $ra, 0($sp)", "error bad-operands 1", "none after $ra"},
    {"mfc1.d $t0, $f31", "error bad-operands 1", "none after $f31"},

    /* Mnemonics and operands */
    {"sys call", "error unknown-instruction 1", "mean 'syscall'"},
    {"syscall 10", "error bad-operands 1", "goes in $v0"},
    {"sw 0($sp), $t0", "error bad-operands 1", "other way round"},
    {"lw $t0, $t1($t2)", "error bad-operands 1", "add the two"},
    {"x: beqz $t0, $t1, x", "error bad-operands 1", "mean 'beq'"},
    {"addui $t0, $t0, 1", "error unknown-instruction 1", "mean 'addiu'"},
    {"x: bgeq $t0, $t1, x", "error unknown-instruction 1", "mean 'bge'"},
    {"syscal", "error unknown-instruction 1", "mean 'syscall'"},
    {"add$t0, $t0, $t0", "error unknown-instruction 1", "space after 'add'"},
    {"addi $t0, 1", "error bad-operands 1", "addi rt, rs, imm16"},
    {"li $t0, x\nx:", "error bad-operands 1", "mean 'la'"},
    {"slt $t0, $t0, 5", "error bad-operands 1", "mean 'slti'"},
    {"j $ra", "error bad-operands 1", "mean 'jr'"},
    {"lw $t0, $t1", "error bad-operands 1", "write '($t1)'"},
    {"lw $t0, 4($sp", "error bad-operands 1", "never closed"},
    {"x: add $t0, $t0, x", "error bad-operands 1", "'lw' first"},
    {"li $v0, 4 print it", "error bad-operands 1", "needs a '#'"},
    {"and $sp, $sp, -8", "error out-of-range 1", "mean 'andi'"},

    /* Segments */
    {"x: .word 1\n2, 3\ny: .asciiz \"a\"\nlw $t0, x", "error missing-data 1", ".data line"},
    {".data\nx: .word 1\nmain: lw $t0, x\nj main", "error missing-text 3", ".text line"},
    {"nop\n.data\nx: .word 1\nlw $t0, x", "warning missing-text 4", ".text line"},
    {"data\nx: .word 1", "error unknown-instruction 1", "write '.data'"},
    {".data\nm: asciiz \"a\"\n\"b\"", "error unknown-instruction 2", "write '.asciiz'"},
    {".data\n.word 0:2000000, 1", "error bad-directive 2", "only operand"},
    {".data\n.word 0:2000000\n.word 0:2000000", "error bad-placement 2", "8000000 bytes"},
    {".text 0x00400002\nnop\nnop", "error bad-placement 2", "multiple of 4"},
    {".text 0x007ffffc\nnop\nnop", "error bad-placement 3", "is full"},

    /* What MARS accepts and gets wrong */
    {"li $t0, 4294967297", "warning out-of-range 1", "becomes 1"},
    {"x: bc1t 9, x", "warning out-of-range 1", "becomes 1"},
    {".data\n.byte 256", "warning out-of-range 2", "stored as 0"},
    {"b x\n.text 0x00420004\nx:", "warning out-of-reach 1", "32768 words"},
    {"b x\n.data\nx:", "warning out-of-reach 1", "data segment"},
    {".data name", "warning bad-directive 1", "only an address"},
    {".extern 5 4", "warning bad-directive 1", "no name"},
    {".eqv A", "warning bad-eqv 1", "defines nothing"},
    {".data\n.space 5000000", "warning bad-placement 2", "4128768 bytes"},

    {".data\n.space 6442450944", "warning out-of-range 2; error out-of-range 2", "from 0 to"},

    /* Backslashes */
    {".data\n.asciiz \"D:\\games\\save.dat\"", "warning stray-backslash 2", "2:12: warning: \\g is no escape"},
    {".data\n.asciiz \"C:\\temp\\new folder\\b.txt\"", "warning stray-backslash 2", "\\t is an escape"},
    {".data\n.ascii \"a\", \"levels\\first.map\"", "warning stray-backslash 2", "write / between"},
    {".data\n.asciiz \"\\\\\\x41\"", "warning stray-backslash 2", "\\x is no escape"},
    {".eqv ART \"/\\ \"\n.data\n.asciiz ART", "warning stray-backslash 3", "'ART' is defined"},
    {".data\n.asciiz \"C:\\\\a\\\\b.txt\", \"A:\\tone\\n\", \"\\nSee a.txt\", \"To:\\tb.org\", \"\\\\\", \"\"", "", ""},
    {".data\n.asciiz \"1.Add\\n2.Quit\", \"Thanks!\\nwww.site.com\"", "", ""},

    /* Compilers */
    {".text\n.abicalls\n.option pic0\n.type f,@function\n.type g,@function",
     "note compiler-output 2; warning unknown-directive 2; error stray-character 4", "phobos run prog.elf"},
    {"f:\n.frame $fp,8,$31\n.mask 0x40000000,-4\njr $31", "warning unknown-directive 2; note compiler-output 3", "ELF"},
    {"$L2:\nj $31", "error bad-operands 2", "ELF"},
    {"j $ra", "error bad-operands 1", "(jump to the address in rs)\n  note: 'j' is written"},
    {"lw $25, %call16(puts)($28)", "error arithmetic 1", "ELF"},
    {".ent main\n.file: nop\n.end main", "warning unknown-directive 1; warning unknown-directive 3", ""},

    /* Two operands for three */
    {"sub $s0, $t1", "error bad-operands 1", "'sub $s0, $s0, $t1'"},
    {"or $s0, $t1", "error bad-operands 1", "'or $s0, $s0, $t1'"},
    {".eqv N 8\naddiu $sp -N", "error bad-operands 2", "'addiu $sp, $sp, -N'"},
    {"mul.d $f0, $f2", "error bad-operands 1", "'mul.d $f0, $f0, $f2'"},
    {"x: blt $t0, x", "error bad-operands 1", "^~~\n  help: did you mean 'bltz'"},
    {"movz $t0, $t1", "error bad-operands 1", "^~~~\n  note: 'movz' is written"},

    /* Other memory maps */
    {".kdata 0x5000\n.word 1", "error bad-placement 2", "map CompactDataAtZero or CompactTextAtZero;"},
    {".text 0x3000\nnop", "error bad-placement 2", "map CompactDataAtZero;"},
    {".ktext 0x4180\neret\n.text 0\nnop\nlii", "error bad-placement 2; error bad-placement 4; error unknown-instruction 5",
     "map CompactTextAtZero;"},

    /* Labels */
    {"j 2nd\n2nd: nop\nj 2nd", "error bad-label 2", "start with a digit"},
    {"j end-if\nend-if: nop\nj end-if", "error bad-label 2", "single word"},
    {"x: j x:", "error bad-operands 1", "only where it is defined"},
    {".data\nx: word 4", "error undefined-label 2", "'.word' is meant"},
    {"loop addi $t0, $t0, 1\nj loop", "error bad-label 1", "write 'loop:'"},
    {"main\nj main", "error unknown-instruction 1", "needs a ':'"},
    {".data\nm .asciiz \"a\"\n.text\nla $a0, m", "error bad-label 2", "write 'm:'"},
    {"my loop: nop", "error bad-label 1", "single word"},
    {"x: y: j x\nj y", "error bad-label 1", "only one label"},
    {"Loop: j loop\nj loop", "error undefined-label 1", "mean 'Loop'"},
    {"j x\nnop\nj x", "error undefined-label 1", "used at main.asm:3"},
    {".globl main\nmian: jal main", "error undefined-label 1", "mean 'mian'"},

    /* .eqv and macros */
    {".eqv A C\n.eqv C $t0\nli $t1, A", "error bad-operands 3", "2:6: note: 'C' is defined"},
    {"li $t0, K\nli $t1, K\n.eqv K 3", "error bad-eqv 1", "above its .eqv"},
    {".eqv SIZE 4\nli $t0, SIZ", "error undefined-name 2", "mean 'SIZE'"},
    {".eqv P Q\n.eqv Q P\nli $t0, P\nli $t0, Q", "error bad-eqv 3", "itself"},
    {".eqv B 1\nli $t0, B", "error bad-eqv 1", "is an instruction"},
    {".eqv N 4*2\nli $t0, N", "error arithmetic 1", "no arithmetic"},
    {".macro m\nlii $v0, 1\n.end_macro\nm\nm", "error unknown-instruction 2", "4:1: note: in macro 'm'"},
    {".macro m(%a)\nli $t0, %b\n.end_macro\nm(1)\nm(2)", "error bad-macro 2", "not a parameter"},
    {".macro m(a)\nli $t0, a\n.end_macro\nm(1)", "error bad-macro 1", "starts with '%'"},
    {".macro m\nnop\nmain: m\n.macro n\n.end_macro\nj main", "error bad-macro 4", "no .end_macro"},
    {".macro m(%a)\n.end_macro\nm(4($sp))", "error macro-arguments 3", "single word"},
    {".macro show\n.end_macro\nshwo", "error unknown-instruction 3", "mean 'show'"},
    {"q\nq\n.macro q\n.end_macro", "error bad-macro 1", "above its definition"},
    {".macro m\nn\n.end_macro\n.macro n\nm\nm\n.end_macro\nm", "error macro-recursion 5", "itself"},
    {".include \"gone.asm\"\nprint(1)\nli $t0, K\njal f", "error cannot-read 1", "no such file"},
    {".macro m\nnop\n.endmacro\nm", "error bad-macro 3", "mean '.end_macro'"},
    {".macro m\n.endm\n.macro n\n.end_macro\nm", "error bad-macro 2", "mean '.end_macro'"},
    {".eqv R $t10\nli R, 1\nli R, 2", "error unknown-register 2", "1:6: note: 'R' is defined"},

    /* Every real mistake, in the order of the source */
    {"j x\nmov $t0, $t1\nli $t0, 0b1\n.data\n.word y, z",
     "error undefined-label 1; error unknown-instruction 2; error bad-number 3; "
     "error undefined-label 5; error undefined-label 5", "'z'"},
    {".macro m(%a)\nli $a0, %a\n.end_macro\nm($t0)\nm(1)\nm($t0)",
     "error bad-operands 2; error bad-operands 2", "6:1: note"},
};

/* Each is assembled before lib.asm, and beside files that are not named. */
static const struct mistake mistakes_among_files[] = {
    {"jal helper", "error private-label 1", "add '.globl helper'"},
    {"jal shared", "error undefined-label 1", "other.s:2 defines it"},
    {"jal hidden", "error undefined-label 1", "add '.globl hidden'"},
    {"print", "error unknown-instruction 1", "macros.inc:2 defines a macro"},
    {"li $v0, EXIT", "error undefined-name 1", "macros.inc:1 has an .eqv"},
    {".globl open\nopen: nop", "error duplicate-label 1", "main.asm:2:1: note"},
    {".include \"macro.inc\"", "error cannot-read 1", "mean 'macros.inc'"},
    {".include \"other.s\"\n.include \"other.s\"", "error duplicate-label 2; error duplicate-label 3", "more than once"},
    {".include \"main.asm\"", "error include-cycle 1", "within itself"},
};
// clang-format on

START_TEST(names_the_cause)
{
    check_mistake(assembly_of(mistakes[_i].source), &mistakes[_i]);
}
END_TEST

START_TEST(looks_in_other_files_for_the_cause)
{
    const struct test_file *files =
        TEST_FILES({"main.asm", mistakes_among_files[_i].source},
                   {"lib.asm", ".globl open\nopen:\nhelper: jr $ra"},
                   {"other.s", ".globl shared\nshared:\nhidden: jr $ra"},
                   {"macros.inc", ".eqv EXIT 10\n.macro print\n.end_macro"});
    check_mistake(assembly_of_files(files, 2, assemble_options_native()),
                  &mistakes_among_files[_i]);
}
END_TEST

START_TEST(refuses_pseudo_instructions_when_asked)
{
    static const struct mistake mistake = {"li $t0, 1\nlw $t0, 0($sp)\nlw $t0, ($sp)",
                                           "error pseudo-instruction 1; error pseudo-instruction 3",
                                           "lw rt, offset(base)"};
    struct assemble_options options = assemble_options_native();
    options.basic_only = true;
    check_mistake(assembly_of_files(TEST_FILES({"main.asm", mistake.source}), 1, options),
                  &mistake);
}
END_TEST

START_TEST(warns_of_a_label_beyond_a_compact_map)
{
    static const struct mistake mistake = {"la $t0, x\n.data 0x8000\nx:", "warning out-of-reach 1",
                                           "wrong address"};
    struct assemble_options options = assemble_options_native();
    options.map = memory_maps[MAP_COMPACT_DATA_AT_ZERO];
    check_mistake(assembly_of_files(TEST_FILES({"main.asm", mistake.source}), 1, options),
                  &mistake);
}
END_TEST

START_TEST(names_a_memory_map_only_if_the_whole_program_fits)
{
    static const struct mistake mistake = {".include \"LIB\\handler.inc\"",
                                           "note not-in-mars 1; error bad-placement 2",
                                           "map Default;"};
    struct assemble_options options = assemble_options_native();
    options.map = memory_maps[MAP_COMPACT_TEXT_AT_ZERO];
    const struct test_file *files =
        TEST_FILES({"main.asm", mistake.source}, {"lib/handler.inc", ".ktext 0x80000180\neret"});
    check_mistake(assembly_of_files(files, 1, options), &mistake);

    struct assembly mixed = assembly_of(".data 0x10010000\n.word 1\n.ktext 0x4180\neret");
    ck_assert_str_eq(assembly_summary(&mixed), "error bad-placement 4");
    ck_assert_ptr_null(strstr(assembly_messages(&mixed), "memory map"));
    assembly_free(&mixed);
}
END_TEST

START_TEST(orders_messages_as_mars_does_when_asked)
{
    static const struct mistake mistake = {
        "j x\n.data\n.word y\n.space -1\n.byte 200",
        "warning out-of-range 5; error out-of-range 4; error undefined-label 3; "
        "error undefined-label 1",
        "stored as -56"};
    check_mistake(
        assembly_of_files(TEST_FILES({"main.asm", mistake.source}), 1, assemble_options_mars()),
        &mistake);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_example_earns_its_code_alone, 0, COUNT_OF(assembly_codes));
    tcase_add_loop_test(tests, names_the_cause, 0, COUNT_OF(mistakes));
    tcase_add_loop_test(tests, looks_in_other_files_for_the_cause, 0,
                        COUNT_OF(mistakes_among_files));
    tcase_add_test(tests, refuses_pseudo_instructions_when_asked);
    tcase_add_test(tests, warns_of_a_label_beyond_a_compact_map);
    tcase_add_test(tests, names_a_memory_map_only_if_the_whole_program_fits);
    tcase_add_test(tests, orders_messages_as_mars_does_when_asked);
}
