/* Whichever allocation fails, an assembly says so or is right; it never crashes or leaks. The
 * linker sends allocations to the functions here. */
#include "assembly.h"
#include "unit.h"

/* The allocator has no context to keep this in. It fails once, when this reaches zero. */
static long countdown = -1;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *memory, size_t size);

void *__wrap_malloc(size_t size)
{
    return countdown-- == 0 ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    return countdown-- == 0 ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *memory, size_t size)
{
    return countdown-- == 0 ? NULL : __real_realloc(memory, size);
}
// NOLINTEND(bugprone-reserved-identifier)

static const char *const mains[] = {
    ".include \"LIB\\macros.inc\"\n.globl main\n.extern e 4\n"
    ".data\nx: .word main, -N\n.asciiz \"\xe9\"\n.float 1.5\n.text\nmain: show(N)\njal f\nli $t0, "
    "K",
    ".include \"gone\"\n.globl y\nmain: lii $t0, 1 ; oops\n.byte 1",
    "main: jal g\nj nowhere\nli $t0, SIZE\nshow(1)\naddi $t0, $t0",
    ".file 1\nmain: b far\n.text 0x00500000\nfar: nop\n.ktext 0x4180\neret",
};

START_TEST(survives_every_failed_allocation)
{
    const struct test_file *files =
        TEST_FILES({"p/main.asm", mains[_i]}, {"p/a.asm", ".globl f\nf:\ng: jr $ra"},
                   {"p/lib/macros.inc",
                    ".eqv N 4\n.macro show(%a)\n.eqv K %a\nl: li $a0, %a\nb l\n.end_macro"});
    struct assemble_options options = assemble_options_native();
    struct file_reader reader = test_reader(files);
    struct assembly expected = {0};
    struct name_index expected_names = {0};
    options.names = &expected_names;
    expected.program = assemble_folder("p", NULL, &options, &reader, &expected.messages);
    ck_assert_int_eq(expected.messages.errors == 0, _i == 0);

    long refusals = 0;
    bool failed = true;
    for (long allowed = 0; failed; allowed++) {
        struct assembly actual = {0};
        struct name_index names = {0};
        options.names = &names;
        countdown = allowed;
        actual.program = assemble_folder("p", NULL, &options, &reader, &actual.messages);
        failed = countdown < 0;
        countdown = -1;
        refusals += !actual.program;
        if (actual.program && actual.messages.errors == 0) {
            ck_assert_uint_eq(expected.messages.errors, 0);
            ck_assert_str_eq(assembly_words(&actual), assembly_words(&expected));
            ck_assert(name_index_same_meaning(&names, &expected_names));
        }
        name_index_free(&names);
        assembly_free(&actual);
    }
    ck_assert_int_gt(refusals, 20);
    name_index_free(&expected_names);
    assembly_free(&expected);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, survives_every_failed_allocation, 0, COUNT_OF(mains));
}
