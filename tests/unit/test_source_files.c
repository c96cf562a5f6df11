/* Files as people save them. */
#include "assembly.h"
#include "support/utf8.h"
#include "unit.h"

#define BYTES(literal) (literal), sizeof(literal) - 1

static const char clean[] = "# a\xc3\xb1o\n"
                            ".data\n"
                            "s: .ascii \"\xc3\xa9\xe2\x82\xac\"\n"
                            ".text\n"
                            "la $a0, s\n";

static void check_like_clean(struct test_file file, const char *summary)
{
    struct assembly expected = assembly_of(clean);
    struct assembly actual = assembly_of_files(TEST_FILES(file), 1, assemble_options_native());
    ck_assert_str_eq(assembly_summary(&actual), summary);
    ck_assert_str_eq(assembly_words(&actual), assembly_words(&expected));
    ck_assert_str_eq(assembly_bytes(&actual, 0x10010000), "e9e282ac");
    ck_assert_uint_eq(actual.program->statements.items[0].span.line, 5);
    assembly_free(&expected);
    assembly_free(&actual);
}

// clang-format off
static const struct {
    const char *bytes, *summary;
} spellings[] = {
    {"#\r\n.data\r\ns: .ascii \"\xc3\xa9\xe2\x82\xac\"\r\n.text\r\nla $a0, s", ""},
    {"#\r.data\rs: .ascii \"\xc3\xa9\xe2\x82\xac\"\r.text\rla $a0, s\r", ""},
    {"# a\xf1o\n.data\ns: .ascii \"\xe9\x80\"\n.text\nla $a0, s", ""},
    {"# a\xf1o\n.data\ns: .ascii \"\xc3\xa9\xe2\x82\xac\"\n.text\nla $a0, s", ""},
    {"#\n.data\n\xf1: .ascii \"\xe9\x80\"\n.text\nla $a0, \xf1", "note not-in-mars 3"},
    {"#\n.data\ns:\xa0.ascii \"\xe9\x80\"\n.text\nla\xa0$a0,\xa0s", "note not-in-mars 3"},
    {"#\xc2\xa0\n.data\ns: .ascii \"\xc3\xa9\xe2\x82\xac\"\n\xc2\xa0.text\nla\xc2\xa0$a0, s\xe2\x80\x8b\n\x1a",
     "note not-in-mars 4"},
    {"\xef\xbb\xbf#\n.data\ns: .ascii \"\xc3\xa9\xe2\x82\xac\"\n.text\nla\xc2\xa0$a0, s", "note not-in-mars 0"},
};
// clang-format on

START_TEST(reads_each_spelling_of_a_file)
{
    check_like_clean((struct test_file){"my caf\xc3\xa9", spellings[_i].bytes},
                     spellings[_i].summary);
}
END_TEST

START_TEST(reads_utf16_only_with_its_mark)
{
    bool big_endian = _i & 1;
    struct buffer source = {0};
    struct buffer bytes = {0};
    buffer_printf(&source, "%s%s", _i & 2 ? "\xef\xbb\xbf" : "", clean);
    for (struct text rest = buffer_text(&source); rest.size > 0;) {
        uint32_t code = utf8_next(&rest);
        buffer_add_char(&bytes, (char)(code >> (big_endian ? 8 : 0)));
        buffer_add_char(&bytes, (char)(code >> (big_endian ? 0 : 8)));
    }
    struct test_file file = {"main.asm", bytes.data, bytes.size};
    if (_i & 2) {
        check_like_clean(file, "note not-in-mars 0");
    } else {
        struct assembly unmarked =
            assembly_of_files(TEST_FILES(file), 1, assemble_options_native());
        ck_assert_str_eq(assembly_summary(&unmarked), "error not-source 0");
        ck_assert_ptr_nonnull(strstr(unmarked.messages.list.items[0]->text, "byte-order mark"));
        assembly_free(&unmarked);
    }

    struct assembly strict = assembly_of_files(TEST_FILES(file), 1, assemble_options_mars());
    ck_assert_str_eq(assembly_summary(&strict), "error not-source 0");
    assembly_free(&strict);
    buffer_free(&source);
    buffer_free(&bytes);
}
END_TEST

START_TEST(skips_a_byte_order_mark_and_a_form_feed_even_for_mars)
{
    struct assembly assembly = assembly_of_files(TEST_FILES({"main.asm", "\xef\xbb\xbfnop\n\fnop"}),
                                                 1, assemble_options_mars());
    ck_assert_str_eq(assembly_summary(&assembly), "");
    ck_assert_str_eq(assembly_words(&assembly), "00000000 00000000");
    assembly_free(&assembly);
}
END_TEST

START_TEST(refuses_a_non_breaking_space_as_mars_does)
{
    struct assembly assembly =
        assembly_of_files(TEST_FILES({"main.asm", "li\xc2\xa0$t0, 1"}), 1, assemble_options_mars());
    ck_assert_str_eq(assembly_summary(&assembly), "error stray-character 1");
    ck_assert_ptr_nonnull(strstr(assembly_messages(&assembly), "non-breaking"));
    assembly_free(&assembly);
}
END_TEST

static const struct {
    const char *bytes;
    size_t size;
    const char *name;
} foreign[] = {
    {BYTES("PK\3\4\x14\0word/document.xml"), "a Word document"},
    {BYTES("\xd0\xcf\x11\xe0\xa1\xb1"), "a Word document"},
    {BYTES("PK\3\4\x14\0main.asm"), "a ZIP archive"},
    {BYTES("{\\rtf1 nop}"), "an RTF document"},
    {BYTES("%PDF-1.7\n"), "a PDF document"},
    {BYTES("\xff\xfe\0\0n\0\0\0"), "UTF-32 text"},
    {BYTES("\x24\2\0\x0a\0\0\0\x0c\1\2"), "a binary file"},
    {BYTES("\0\0\0\0\0\0\0\0"), "a binary file"},
    {BYTES(" \n\n"), "empty"},
};

START_TEST(names_a_file_that_is_no_source)
{
    struct assembly assembly =
        assembly_of_files(TEST_FILES({"main.asm", foreign[_i].bytes, foreign[_i].size}), 1,
                          assemble_options_native());
    const char *shown = assembly_messages(&assembly);
    ck_assert_uint_eq(assembly.messages.errors, 1);
    ck_assert_msg(strstr(shown, foreign[_i].name) && strchr(shown, '\n')[1] == '\0', "%s", shown);
    assembly_free(&assembly);
}
END_TEST

static const struct {
    const char *source, *words, *summary, *summary_in_mars;
} includes[] = {
    {".include \"Lib/One.asm\"\n.include \"./Lib/../Lib/One.asm\"", "24080001 24080001", "", ""},
    {"nop\nx: .include \"Lib/One.asm\"\nj x", "00000000 24080001 08100001", "", ""},
    {".include \"Lib\\One.asm\"", "24080001", "note not-in-mars 1", "error cannot-read 1"},
    {".include \"lib/one.ASM\"\n.include \".\\LIB\\two.asm\"", "24080001 24080001",
     "note not-in-mars 1", "error cannot-read 1; error cannot-read 2"},
};

START_TEST(finds_included_files)
{
    const struct test_file *files =
        TEST_FILES({"my work/main.asm", includes[_i].source}, {"my work/Lib/One.asm", "li $t0, 1"},
                   {"my work/Lib/two.asm", ".include \"One.asm\""});
    struct assembly native = assembly_of_files(files, 1, assemble_options_native());
    ck_assert_str_eq(assembly_summary(&native), includes[_i].summary);
    ck_assert_str_eq(assembly_words(&native), includes[_i].words);
    struct assembly strict = assembly_of_files(files, 1, assemble_options_mars());
    ck_assert_str_eq(assembly_summary(&strict), includes[_i].summary_in_mars);
    assembly_free(&native);
    assembly_free(&strict);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, reads_each_spelling_of_a_file, 0, COUNT_OF(spellings));
    tcase_add_loop_test(tests, reads_utf16_only_with_its_mark, 0, 4);
    tcase_add_test(tests, skips_a_byte_order_mark_and_a_form_feed_even_for_mars);
    tcase_add_test(tests, refuses_a_non_breaking_space_as_mars_does);
    tcase_add_loop_test(tests, names_a_file_that_is_no_source, 0, COUNT_OF(foreign));
    tcase_add_loop_test(tests, finds_included_files, 0, COUNT_OF(includes));
}
