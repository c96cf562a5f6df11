#include "unit.h"

#include "source/path.h"
#include "support/compiler.h"

static const struct {
    const char *folder, *name, *joined;
} joins[] = {
    {"", "", "."},
    {"a/b/", "../c", "a/c"},
    {"a", "../../c", "../c"},
    {"a", "/b//c/", "/b/c"},
    {"/a", "..", "/"},
    {"", "///a", "/a"},
    {"", "//a", "/a"},
    {"c:/a/", "b.asm", "c:/a/b.asm"},
    {"c:/a", "..", "c:/"},
    {"c:/a", "../../b", "c:/../b"},
    {"c:/a", "D:/b", "D:/b"},
    {"a", "c:b", "a/c:b"},
    {"//server/share/a/", "../b", "//server/share/b"},
    {"//server/share", "..", "//server/share/.."},
    {"c:/a", "//server/share/", "//server/share"},
};

START_TEST(joining_keeps_each_kind_of_root)
{
    struct buffer path = {0};
    path_join(&path, text_of(joins[_i].folder), text_of(joins[_i].name));
    ck_assert_str_eq(buffer_string(&path), joins[_i].joined);
    buffer_free(&path);
}
END_TEST

START_TEST(a_path_with_a_root_is_absolute)
{
    ck_assert(text_is(path_root(text_of("c:/a/b")), "c:/"));
    ck_assert(text_is(path_root(text_of("//server/share/a")), "//server/share/"));
    ck_assert(path_is_absolute(text_of("/")));
    ck_assert(!path_is_absolute(text_of("c:a")));
    ck_assert(!path_is_absolute(text_of("")));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, joining_keeps_each_kind_of_root, 0, COUNT_OF(joins));
    tcase_add_test(tests, a_path_with_a_root_is_absolute);
}
