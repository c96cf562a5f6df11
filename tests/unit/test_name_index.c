/* The index finds each written name, and resolves it as the assembler does. */
#include "assemble/language.h"
#include "assembly.h"
#include "unit.h"

/* The files a, b and inc, of which the first two are modules. */
struct project {
    const char *a, *b, *inc;
};

struct indexed {
    struct assembly assembly;
    struct name_index names;
};

static struct indexed index_of(struct project project)
{
    struct indexed indexed = {0};
    struct assemble_options options = assemble_options_native();
    options.names = &indexed.names;
    const struct test_file *files = TEST_FILES({"a", project.a}, {"b", project.b ? project.b : ""},
                                               {"inc", project.inc ? project.inc : ""});
    indexed.assembly = assembly_of_files(files, project.b ? 2 : 1, options);
    return indexed;
}

static void indexed_free(struct indexed *indexed)
{
    name_index_free(&indexed->names);
    assembly_free(&indexed->assembly);
}

static const struct source_file *file_named(const struct indexed *indexed, const char *path)
{
    VEC_EACH(const struct source_file *const, file, &indexed->assembly.program->files) {
        if (strcmp((*file)->path, path) == 0)
            return *file;
    }
    return NULL;
}

/* Each occurrence as "name=label" if it defines, "name>a3" if it stands for what line 3 of the file
 * a defines, and "name?" if it stands for nothing. */
static const char *describe(struct indexed *indexed)
{
    static const char *const kinds[] = {"label", "macro", "parameter", "eqv"};
    struct buffer *out = &indexed->assembly.text;
    VEC_EACH(const struct name_occurrence, each, &indexed->names.occurrences) {
        buffer_separate(out, " ");
        buffer_add_text(out, span_text(each->span));
        if (!each->definition)
            buffer_add_char(out, '?');
        else if (each->defines)
            buffer_printf(out, "=%s", kinds[each->definition->kind]);
        else
            buffer_printf(out, ">%s%u", each->definition->span.file->path,
                          (unsigned)each->definition->span.line);
    }
    return buffer_string(out);
}

// clang-format off
static const struct {
    struct project project;
    bool has_errors;
    const char *occurrences;
} resolutions[] = {
    /* Labels */
    {{"j x\nx: lw $t0, y+4($t1)\n.data\ny: .word x, y\nx"}, false, "x>a2 x=label y>a4 y=label x>a2 y>a4 x>a2"},
    {{"b: b b"}, false, "b=label b>a1"},
    {{"x: jal f\nj x", ".globl f\nf: j x\nx: nop"}, false, "x=label f>b2 x>a1 f>b2 f=label x>b3 x=label"},
    {{"f: jal f", ".globl f\nf: nop"}, false, "f=label f>a1 f>b2 f=label"},
    {{".extern e 4\nlw $t0, e", ".extern e 4\ne: la $t0, e"}, false, "e=label e>a1 e>a1 e=label e>b2"},

    /* .eqv */
    {{".eqv N 4\n.eqv M N\nli $t0, -M\n.eqv N 4"}, false, "N=eqv M=eqv N>a1 M>a2 N>a1"},
    {{".eqv AT x+4\nlw $t0, AT\n.data\nx: .word 1"}, false, "AT=eqv x>a4 AT>a1 x=label"},
    {{"x: j x\n.eqv x y\nj x\ny: nop"}, false, "x=label x>a1 x=eqv y>a4 x>a2 y=label"},
    {{".eqv PLUS add\nPLUS $t0, $t0, $t0"}, false, "PLUS=eqv PLUS>a1"},

    /* Macros */
    {{".macro m\n.end_macro\n.macro m(%a)\nli $t0, %a\n.end_macro\nm\nm(1)"}, false, "m=macro m=macro %a=parameter %a>a3 m>a1 m>a3"},
    {{".macro m\nl: j l\n.end_macro\nl: m\nm\nj l"}, false, "m=macro l=label l>a2 l=label m>a1 m>a1 l>a4"},
    {{".macro go($to)\nj $to\n.end_macro\ngo(x)\nx: go x"}, false, "go=macro $to=parameter $to>a1 go>a1 x>a5 x=label go>a1 x>a5"},
    {{".macro at(%l)\n%l: nop\n.end_macro\nat(x)\nj x"}, false, "at=macro %l=parameter %l>a1 at>a1 x=label x>a4"},
    {{".macro do(%m)\n%m\n.end_macro\n.macro x\n.end_macro\nx: do(x)"}, false, "do=macro %m=parameter %m>a1 x=macro x=label do>a1 x>a4"},
    {{".macro def(%n)\n.eqv %n 1\n.end_macro\ndef(K)\nli $t0, K"}, false, "def=macro %n=parameter %n>a1 def>a1 K=eqv K>a4"},
    {{".macro m\nli $t0, N\n.end_macro\nm\n.eqv N 1"}, false, "m=macro N>a5 m>a1 N=eqv"},
    {{".macro m\n.end_macro\nm\n.macro m\n.end_macro\nm"}, false, "m=macro m>a1 m=macro m>a4"},

    /* What nothing uses */
    {{".macro m(%a)\nl: beq %a, N, x\nn(l)\n.end_macro\n.macro n(%a)\n.end_macro\n.macro n\n.end_macro\n.eqv N 1\n.eqv U x\nx: nop"}, false,
     "m=macro %a=parameter l=label %a>a1 N>a9 x>a11 n>a5 l>a2 n=macro %a=parameter n=macro N=eqv U=eqv x>a11 x=label"},

    /* Included files */
    {{".include \"inc\"\nli $t0, N", ".include \"inc\"\nli $t0, N", ".eqv N 1"}, false, "N>inc1 N=eqv N>inc1"},
    {{".include \"inc\"\nx: m", ".include \"inc\"\n\nx: m", ".macro m\nj x\n.end_macro"}, false, "x=label m>inc1 m=macro x>b3 x>a2 x=label m>inc1"},

    /* Errors */
    {{"x: beq $t0, x\nj y\nlw $t0, x("}, true, "x=label x>a1 y? x>a1"},
    {{"x: la $t0, x [\nx: nop"}, true, "x=label x>a1 x>a1"},
    {{"m(1)\n.macro m\n.end_macro\nm(1, 2)"}, true, "m>a2 m=macro m>a2"},
    {{".macro m(%a)\nli %a, %b\nl: j l"}, true, "m=macro %a=parameter %a>a1 %b? l=label l>a3"},
    {{".macro 4(%a)\nl: j l\n.end_macro"}, true, "%a? l? l?"},
    {{"jal f", "f: nop"}, true, "f? f=label"},
    {{"x: nop\n.data 0x2000\n.word x"}, true, "x=label x>a1"},
    {{"\xef\xbb\xbf\xc3\xa9:\xc2\xa0j \xc3\xa9"}, false, "\xc3\xa9=label \xc3\xa9>a1"},
};
// clang-format on

START_TEST(resolves_each_name)
{
    struct indexed indexed = index_of(resolutions[_i].project);
    ck_assert_str_eq(describe(&indexed), resolutions[_i].occurrences);
    ck_assert_int_eq(indexed.assembly.messages.errors > 0, resolutions[_i].has_errors);
    indexed_free(&indexed);
}
END_TEST

START_TEST(describes_definitions)
{
    struct indexed indexed =
        index_of((struct project){".macro m(%a, %b)\nl: nop\n\n.end_macro\n.data\nx: .word 1"});
    struct name_definition **all = indexed.names.definitions.items;
    ck_assert_uint_eq(indexed.names.definitions.count, 5);
    ck_assert_uint_eq(all[0]->parameters, 2);
    ck_assert_uint_eq(all[0]->last_line, 4);
    ck_assert_ptr_eq(all[2]->macro, all[0]);
    ck_assert_ptr_eq(all[3]->macro, all[0]);
    ck_assert_ptr_null(all[3]->symbol);
    ck_assert_uint_eq(all[4]->symbol->address, 0x10010000);

    const struct source_file *file = file_named(&indexed, "a");
    ck_assert_ptr_eq(name_index_at(&indexed.names, file, 1, 13)->definition, all[2]);
    ck_assert_ptr_eq(name_index_at(&indexed.names, file, 1, 15)->definition, all[2]);
    ck_assert_ptr_null(name_index_at(&indexed.names, file, 1, 12));
    indexed_free(&indexed);
}
END_TEST

START_TEST(groups_what_one_name_stands_for)
{
    struct indexed indexed = index_of((struct project){
        ".include \"inc\"\nx: m\ny:", ".include \"inc\"\nx: m\ny:", ".macro m\nj x\n.end_macro"});
    struct name_definition **all = indexed.names.definitions.items; /* x y, m, x y */
    ck_assert_uint_eq(indexed.names.definitions.count, 5);
    ck_assert_uint_eq(all[0]->group, all[3]->group);
    ck_assert_uint_ne(all[1]->group, all[4]->group);
    indexed_free(&indexed);
}
END_TEST

static void add_name(void *out, const struct name_definition *definition)
{
    buffer_separate(out, " ");
    buffer_add_text(out, span_text(definition->span));
}

static const struct {
    const char *path;
    uint32_t line;
    const char *names;
} visibilities[] = {
    {"a", 1, "x g"},        {"a", 2, "I x g"}, {"a", 4, "I N m %p l x g"}, {"a", 6, "I m x g"},
    {"a", 99, "I N m x g"}, {"inc", 1, "x g"}, {"b", 1, "g own"},
};

START_TEST(lists_what_is_visible)
{
    struct indexed indexed = index_of(
        (struct project){".include \"inc\"\n\n.macro m(%p)\nl: nop\n.end_macro\nx: m(1)\n.eqv N 1",
                         ".globl g\ng: nop\nown: nop", ".eqv I 1"});
    struct buffer *names = &indexed.assembly.text;
    name_index_each_visible(&indexed.names, file_named(&indexed, visibilities[_i].path),
                            visibilities[_i].line, add_name, names);
    ck_assert_str_eq(buffer_string(names), visibilities[_i].names);
    indexed_free(&indexed);
}
END_TEST

static const struct {
    const char *before, *after;
    bool same_code, same_meaning;
} renames[] = {
    {"x: nop\ny: j x", "z: nop\ny: j z", true, true},
    {".globl main\nf: jr $ra\nmain: nop", ".globl go\nf: jr $ra\ngo: nop", false, true},
    {".data\nx: .word 1", ".data\nx: .word 2", false, true},
    {"x: nop\n.macro m\nl: j x\n.end_macro\nm", "l: nop\n.macro m\nl: j l\n.end_macro\nm", false,
     false},
    {"x: nop\n.macro m\nl: j x\n.end_macro", "l: nop\n.macro m\nl: j l\n.end_macro", true, false},
    {"x: nop\nj y", "y: nop\nj y", false, false},
};

START_TEST(tells_a_sound_rename)
{
    struct indexed before = index_of((struct project){renames[_i].before});
    struct indexed after = index_of((struct project){renames[_i].after});
    ck_assert_int_eq(program_same_code(before.assembly.program, after.assembly.program),
                     renames[_i].same_code);
    ck_assert_int_eq(name_index_same_meaning(&before.names, &after.names),
                     renames[_i].same_meaning);
    indexed_free(&before);
    indexed_free(&after);
}
END_TEST

START_TEST(knows_a_legal_name)
{
    static const char *const legal[] = {"x", "_a.b$1", "\xc3\xa9t\xc3\xa9", "$L2"};
    static const char *const illegal[] = {"",    "1x",   "a b", " a",    "a#",
                                          "a:",  "a\nb", "ADD", "$t0",   ".word",
                                          "NaN", "'a'",  "%a",  "\"a\"", "a,"};
    for (size_t i = 0; i < COUNT_OF(legal); i++)
        ck_assert_ptr_null(
            language_name_problem(&dialects[DIALECT_MARS], NAME_LABEL, text_of(legal[i])));
    for (size_t i = 0; i < COUNT_OF(illegal); i++)
        ck_assert_msg(language_name_problem(&dialects[DIALECT_MARS], NAME_EQV, text_of(illegal[i])),
                      "%s", illegal[i]);
    ck_assert_ptr_null(
        language_name_problem(&dialects[DIALECT_MARS], NAME_PARAMETER, text_of("%a")));
    ck_assert_ptr_nonnull(
        language_name_problem(&dialects[DIALECT_MARS], NAME_PARAMETER, text_of("a")));
    ck_assert_ptr_nonnull(
        language_name_problem(&dialects[DIALECT_MARS], NAME_PARAMETER, text_of("$t0")));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, resolves_each_name, 0, COUNT_OF(resolutions));
    tcase_add_test(tests, describes_definitions);
    tcase_add_test(tests, groups_what_one_name_stands_for);
    tcase_add_loop_test(tests, lists_what_is_visible, 0, COUNT_OF(visibilities));
    tcase_add_loop_test(tests, tells_a_sound_rename, 0, COUNT_OF(renames));
    tcase_add_test(tests, knows_a_legal_name);
}
