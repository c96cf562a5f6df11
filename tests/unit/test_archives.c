#include "classroom/download/archives.h"
#include "unit.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>

START_TEST(half_a_character_in_a_name_is_no_lack_of_memory)
{
    struct buffer zip = {0};
    archive_pack_zip(&zip, &(struct packed_file){"caf~", text_of("nop\n")}, 1);
    for (size_t i = 0; i + 4 <= zip.size; i++) {
        if (memcmp(zip.data + i, "caf~", 4) == 0)
            zip.data[i + 3] = '\xc9'; /* a letter in Windows-1252, and half of one in UTF-8 */
    }
    struct unpacker *unpacker = unpacker_new("a.zip", buffer_text(&zip));
    ck_assert_ptr_nonnull(unpacker);
    struct archive_member member;
    errno = ENOMEM;
    ck_assert(unpacker_next(unpacker, &member));
    ck_assert_str_eq(member.path, "caf\xc3\x89");
    unpacker_free(unpacker);
    buffer_free(&zip);
}
END_TEST

static const struct {
    int format, filter;
} kinds[] = {
    {ARCHIVE_FORMAT_7ZIP, ARCHIVE_FILTER_NONE},       {ARCHIVE_FORMAT_CPIO, ARCHIVE_FILTER_GZIP},
    {ARCHIVE_FORMAT_TAR, ARCHIVE_FILTER_ZSTD},        {ARCHIVE_FORMAT_TAR, ARCHIVE_FILTER_LZ4},
    {ARCHIVE_FORMAT_TAR_GNUTAR, ARCHIVE_FILTER_LZIP},
};

START_TEST(each_kind_is_known_by_its_contents)
{
    char bytes[1 << 14];
    size_t size;
    struct archive *archive = archive_write_new();
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, "hw/a.asm");
    archive_entry_set_mode(entry, AE_IFREG | 0644);
    archive_entry_set_size(entry, 4);
    ck_assert_int_eq(archive_write_set_format(archive, kinds[_i].format), ARCHIVE_OK);
    ck_assert_int_eq(archive_write_add_filter(archive, kinds[_i].filter), ARCHIVE_OK);
    ck_assert_int_eq(archive_write_open_memory(archive, bytes, sizeof bytes, &size), ARCHIVE_OK);
    ck_assert_int_eq(archive_write_header(archive, entry), ARCHIVE_OK);
    ck_assert_int_eq(archive_write_data(archive, "nop\n", 4), 4);
    archive_entry_free(entry);
    archive_write_free(archive);

    ck_assert(archive_is_recognised(NULL, (struct text){bytes, size}));
    struct unpacker *unpacker = unpacker_new("work", (struct text){bytes, size});
    struct archive_member member;
    struct buffer contents = {0};
    ck_assert(unpacker_next(unpacker, &member) && unpacker_read(unpacker, &contents));
    ck_assert_str_eq(member.path, "hw/a.asm");
    ck_assert_str_eq(buffer_string(&contents), "nop\n");
    ck_assert(!unpacker_next(unpacker, &member) && !unpacker_problem(unpacker));
    unpacker_free(unpacker);
    buffer_free(&contents);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, half_a_character_in_a_name_is_no_lack_of_memory);
    tcase_add_loop_test(tests, each_kind_is_known_by_its_contents, 0, COUNT_OF(kinds));
}
