#include "grade/common/archives.h"
#include "unit.h"

#include <errno.h>

START_TEST(half_a_character_in_a_name_is_no_lack_of_memory)
{
    struct buffer zip = {0};
    zip_pack(&zip, &(struct packed_file){"caf~", text_of("nop\n")}, 1);
    for (size_t i = 0; i + 4 <= zip.size; i++) {
        if (memcmp(zip.data + i, "caf~", 4) == 0)
            zip.data[i + 3] = '\xc9'; /* a letter in Windows-1252, and half of one in UTF-8 */
    }
    struct unpacker *unpacker = unpacker_new(NULL, buffer_text(&zip));
    ck_assert_ptr_nonnull(unpacker);
    struct member member;
    errno = ENOMEM;
    ck_assert(unpacker_next(unpacker, &member));
    ck_assert_str_eq(member.path, "caf\xc3\x89");
    unpacker_free(unpacker);
    buffer_free(&zip);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, half_a_character_in_a_name_is_no_lack_of_memory);
}
