/* Assembling files that exist only in a test. */
#ifndef PHOBOS_TESTS_ASSEMBLY_H
#define PHOBOS_TESTS_ASSEMBLY_H

#include "assemble/assemble.h"

/* A list of these ends with one that has no path. */
struct test_file {
    const char *path, *bytes;
    size_t size; /* 0 if `bytes` is a string */
};

#define TEST_FILES(...) ((const struct test_file[]){__VA_ARGS__, {0}})

/* A reader that sees only `files`, which must outlive it. */
struct file_reader test_reader(const struct test_file *files);

struct assembly {
    struct program *program;
    struct diagnostics messages;
    struct buffer text;
};

/* Assembles the first `named` of the files. */
struct assembly assembly_of_files(const struct test_file *files, size_t named,
                                  struct assemble_options options);

/* Assembles one file, "main.asm", as the native commands do. */
struct assembly assembly_of(const char *source);

void assembly_free(struct assembly *assembly);

/* Each of these texts is valid until the next is asked for. */

/* The severity, code and line of every message, such as "error bad-label 3; note not-in-mars 0". */
const char *assembly_summary(struct assembly *assembly);

/* Every message as a user sees it. */
const char *assembly_messages(struct assembly *assembly);

/* In hex, the words from the start of text, and the bytes from `address`, up to the first gap. */
const char *assembly_words(struct assembly *assembly);
const char *assembly_bytes(struct assembly *assembly, uint32_t address);

#endif
