/* Each limit admits a program that reaches it, and refuses the next with one message. */
#include "assembly.h"
#include "source/limits.h"
#include "unit.h"

/* Appends `piece` `count` times. In it, '@' is the repetition's number and '^' the next one. */
static void repeat(struct buffer *out, const char *piece, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        for (const char *c = piece; *c; c++) {
            if (*c == '@' || *c == '^')
                buffer_printf(out, "%zu", i + (*c == '^'));
            else
                buffer_add_char(out, *c);
        }
    }
}

/* A source is the opening, the piece repeated, and the ending, in which '@' is the count. */
static const struct limit {
    const char *opening, *piece;
    size_t most; /* of the piece; 0 if it is only known that 64 are too many */
    const char *ending, *what;
} limits[] = {
    {"nop", "\n#-------------------------------------------------------------.",
     MOST_SOURCE_BYTES / 64 - 1, "", "bytes of source"},
    {"nop", " ", MOST_LINE_BYTES - 3, "", "bytes in one line"},
    {"", ".include \"nop.inc\"\n", MOST_FILES - 1, "", "files named or included"},
    {"", "x@:\n", MOST_NAMES, "", "labels, macros and .eqv names"},
    {"", "nop\n", MOST_STATEMENTS, "", "statements"},
    {"", ".data 0x10000000\n.byte 0:0x400000\n", MOST_DATA_BYTES >> 22, "", "bytes of data"},
    {".macro m", " %p@", MOST_PARAMETERS, "\n.end_macro", "parameters"},
    {".eqv e0 nop\n", ".eqv e^ e@\n", MOST_EXPANSION_DEPTH - 1, "e@", ".eqv names within"},
    {".macro m0\n.end_macro\n", ".macro m^\nm@\n.end_macro\n", MOST_EXPANSION_DEPTH - 1, "m@",
     "macro calls within"},
    {".eqv e0 1\n", ".eqv e^ e@ e@\n", 0, ".data\n.byte e@", "tokens"},
    {".macro m0\n.end_macro\n", ".macro m^\nm@\nm@\n.end_macro\n", 0, "m@", "tokens"},
};

static struct assembly assemble_repeated(const struct limit *limit, size_t count)
{
    struct buffer source = {0};
    buffer_add_string(&source, limit->opening);
    repeat(&source, limit->piece, count);
    size_t plain = strcspn(limit->ending, "@");
    buffer_add(&source, limit->ending, plain);
    if (limit->ending[plain])
        buffer_printf(&source, "%zu", count);
    struct assembly assembly =
        assembly_of_files(TEST_FILES({"main.asm", buffer_string(&source)}, {"nop.inc", "nop"}), 1,
                          assemble_options_native());
    buffer_free(&source);
    return assembly;
}

static void check_refused(struct assembly assembly, const char *what)
{
    ck_assert_uint_eq(assembly.messages.list.count, 1);
    const struct diagnostic *error = assembly.messages.list.items[0];
    ck_assert(error->severity == SEVERITY_ERROR && error->code == CODE_TOO_LARGE);
    ck_assert_msg(strstr(error->text, what), "%s", error->text);
    assembly_free(&assembly);
}

START_TEST(holds_to_each_limit)
{
    const struct limit *limit = &limits[_i];
    struct assembly within = assemble_repeated(limit, limit->most);
    ck_assert_str_eq(assembly_summary(&within), "");
    assembly_free(&within);
    check_refused(assemble_repeated(limit, limit->most ? limit->most + 1 : 64), limit->what);
}
END_TEST

START_TEST(limits_the_depth_of_includes)
{
    struct buffer texts[MOST_INCLUDE_DEPTH + 2][2] = {0};
    struct test_file files[COUNT_OF(texts) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        buffer_printf(&texts[i][0], "%zu", i);
        buffer_printf(&texts[i][1], ".include \"%zu\"", i + 1);
        files[i] = (struct test_file){texts[i][0].data, texts[i][1].data};
    }
    files[COUNT_OF(texts) - 1].bytes = "nop";
    struct assembly within = assembly_of_files(files + 1, 1, assemble_options_native());
    ck_assert_str_eq(assembly_summary(&within), "");
    assembly_free(&within);
    check_refused(assembly_of_files(files, 1, assemble_options_native()), "included within");
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        buffer_free(&texts[i][0]);
        buffer_free(&texts[i][1]);
    }
}
END_TEST

START_TEST(shows_only_so_many_messages)
{
    struct assembly errors = assemble_repeated(&(struct limit){"", "oops\n", 0, ""}, 1000);
    ck_assert_uint_eq(errors.messages.errors, MOST_ERRORS);
    ck_assert_ptr_nonnull(strstr(errors.messages.list.items[MOST_ERRORS]->text, "too many errors"));
    assembly_free(&errors);

    struct assembly warnings = assemble_repeated(&(struct limit){"", ".oops\n", 0, "nop"}, 1000);
    ck_assert_uint_eq(warnings.messages.warnings, MOST_WARNINGS);
    ck_assert_uint_eq(warnings.messages.list.count, MOST_WARNINGS + 1);
    ck_assert_str_eq(assembly_words(&warnings), "00000000");
    assembly_free(&warnings);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, holds_to_each_limit, 0, COUNT_OF(limits));
    tcase_add_test(tests, limits_the_depth_of_includes);
    tcase_add_test(tests, shows_only_so_many_messages);
}
