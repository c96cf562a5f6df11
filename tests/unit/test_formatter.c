/* The formatter makes columns, and never changes what a program is. */
#include "assembly.h"
#include "formats/formatter.h"
#include "source/encoding.h"
#include "unit.h"

#include <glob.h>
#include <stdio.h>

/* Formats the text, and checks that doing it again changes nothing. */
static void format(struct buffer *out, struct text text, struct formatter_options options)
{
    struct buffer again = {0};
    formatter_format(out, text, options);
    formatter_format(&again, buffer_text(out), options);
    ck_assert(!out->failed);
    ck_assert_msg(text_equal(buffer_text(&again), buffer_text(out)), "%.200s", buffer_string(out));
    buffer_free(&again);
}

// clang-format off
static const struct {
    const char *before, *after; /* `after` is NULL if nothing changes */
    struct formatter_options options;
} layouts[] = {
    {""},
    {"  main:li $t0,1#one\n lw $t1 , x+4( $t0 )  \n\t\nsyscall",
     "main:   li      $t0, 1                  #one\n"
     "        lw      $t1, x+4( $t0 )\n\n"
     "        syscall"},
    {"add $t0 $t0  -1\nli,$t0,1,", "        add     $t0 $t0 -1\n        li,     $t0, 1,"},
    {"nop\r\nnop\rnop\n", "        nop\r\n        nop\r        nop\n"},
    {"\r \n"},

    /* The editor's settings */
    {"x: li $t0, 1 # c", "x:\tli\t$t0, 1\t\t\t# c", {8, true}},
    {"x: li $t0, 1 # c", "x:\t\tli\t\t$t0, 1\t\t\t\t\t# c", {4, true}},
    {"x: li $t0, 1", "x:       li       $t0, 1", {3, false}},

    /* Labels */
    {"a:\nb:\nlong_name: li $t0, 1\nnop", "a:\nb:\nlong_name: li   $t0, 1\n        nop"},
    {"long_name: li $t0, 1\nnop", "long_name:      li      $t0, 1\n                nop"},

    /* Data */
    {".data\nx: .word 1,2,  3\n4,5\nx, x\ngreeting: .asciiz\"a,b  # c\"\n\ny: .byte ' ':4\n.text\nquit",
     "        .data\n"
     "x:              .word   1,2,  3\n"
     "                        4,5\n"
     "                        x, x\n"
     "greeting:       .asciiz \"a,b  # c\"\n\n"
     "y:      .byte   ' ':4\n"
     "        .text\n"
     "        quit"},
    {"\xc3\xa9t\xc3\xa9: .ascii \"\xe4\xb8\xad\" # c\ne\xcc\x81: .ascii \"ab\" # c",
     "\xc3\xa9t\xc3\xa9:    .ascii  \"\xe4\xb8\xad\"                    # c\n"
     "e\xcc\x81:      .ascii  \"ab\"                    # c"},

    /* Macros and constants */
    {"  .eqv A 1\n.eqv  LONGER  4($sp)\n  .macro  m (%a,%b)\n%a: m(1,2)\nm  (1)\n .end_macro",
     ".eqv A          1\n"
     ".eqv LONGER     4($sp)\n"
     ".macro m (%a, %b)\n"
     "%a:     m(1, 2)\n"
     "        m (1)\n"
     ".end_macro"},

    /* Comments */
    {"# margin\nnop\n  # code\n  nop\n  # of f\n  f:",
     "# margin\n        nop\n        # code\n        nop\n# of f\nf:"},
    {"nop # one\n    # two\nnop",
     "        nop                             # one\n"
     "                                        # two\n"
     "        nop"},
    {"   #\n  ###\n #####\n"},
    {"nop # a\nnop # b\nbeq $t0, $t1, a_label_with_a_very_long_name # c",
     "        nop                             # a\n"
     "        nop                             # b\n"
     "        beq     $t0, $t1, a_label_with_a_very_long_name # c"},

    /* What it cannot read */
    {"li  $t0,1 ; c\n .ascii \"open  \nli\xc2\xa0$t0,1\n , 1\n\fnop"},
};
// clang-format on

START_TEST(lays_out)
{
    struct buffer out = {0};
    format(&out, text_of(layouts[_i].before), layouts[_i].options);
    ck_assert_str_eq(buffer_string(&out),
                     layouts[_i].after ? layouts[_i].after : layouts[_i].before);
    buffer_free(&out);
}
END_TEST

/* Reads a file of the repository, and formats it unless `options` is NULL. */
static enum read_status read_file(void *options, const char *path, size_t most, struct buffer *out)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return READ_MISSING;
    struct buffer bytes = {0};
    struct buffer text = {0};
    for (int c; bytes.size < most && (c = getc(file)) != EOF;)
        buffer_add_char(&bytes, (char)c);
    fclose(file);
    encoding_decode(&text, buffer_text(&bytes));
    if (options)
        format(out, buffer_text(&text), *(const struct formatter_options *)options);
    else
        buffer_add_text(out, buffer_text(&text));
    buffer_free(&bytes);
    buffer_free(&text);
    return READ_OK;
}

static enum read_status list_nothing(void *context, const char *folder, struct buffer *names)
{
    (void)context, (void)folder, (void)names;
    return READ_MISSING;
}

static struct assembly assemble_files(char **paths, size_t count, struct formatter_options *layout)
{
    struct file_reader reader = {layout, read_file, list_nothing};
    struct assemble_options options = assemble_options_native();
    struct assembly assembly = {0};
    assembly.program =
        assemble((const char *const *)paths, count, &options, &reader, &assembly.messages);
    ck_assert_ptr_nonnull(assembly.program);
    return assembly;
}

/* Returns whether the files make a program with no errors. */
static bool check_same_program(char **paths, size_t count)
{
    struct formatter_options settings[] = {{8, false}, {4, true}};
    struct assembly before = assemble_files(paths, count, NULL);
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        struct assembly after = assemble_files(paths, count, &settings[i]);
        ck_assert_msg(program_same_code(before.program, after.program), "%s", paths[0]);
        ck_assert_str_eq(assembly_summary(&after), assembly_summary(&before));
        assembly_free(&after);
    }
    bool sound = before.messages.errors == 0;
    assembly_free(&before);
    return sound;
}

/* Checks each file of a folder and of those within it, and returns how many are sound programs. A
 * module is no program alone, so a folder that has such a one is also assembled whole. */
static size_t check_folder(const char *folder)
{
    struct buffer pattern = {0};
    buffer_printf(&pattern, "%s*.asm", folder);
    glob_t found = {0};
    glob(buffer_string(&pattern), 0, NULL, &found);
    size_t sound = 0;
    for (size_t i = 0; i < found.gl_pathc; i++)
        sound += check_same_program(&found.gl_pathv[i], 1);
    if (sound < found.gl_pathc)
        sound += check_same_program(found.gl_pathv, found.gl_pathc);
    globfree(&found);

    buffer_truncate(&pattern, 0);
    buffer_printf(&pattern, "%s*/", folder);
    glob_t inner = {0};
    glob(buffer_string(&pattern), 0, NULL, &inner);
    for (size_t i = 0; i < inner.gl_pathc; i++)
        sound += check_folder(inner.gl_pathv[i]);
    globfree(&inner);
    buffer_free(&pattern);
    return sound;
}

static const char *const folders[] = {"docs/", "examples/", "games/", "tests/"};

START_TEST(keeps_every_program_of_the_repository)
{
    ck_assert_uint_gt(check_folder(folders[_i]), 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, lays_out, 0, COUNT_OF(layouts));
    tcase_add_loop_test(tests, keeps_every_program_of_the_repository, 0, COUNT_OF(folders));
}
