/* What the files of this folder share.
 *
 *   outline.c  chooses the keys, sections and tests that students may see
 *   results.c  writes one test, with what the reference gave in place of the word `reference`
 *   files.c    gathers the files that those name, and the starter
 *   leaks.c    looks among those for a secret
 *   trial.c    tries the whole on the reference */
#ifndef PHOBOS_JUDGE_HANDOUT_PARTS_H
#define PHOBOS_JUDGE_HANDOUT_PARTS_H

#include "judge/handout/handout.h"
#include "support/map.h"

struct handout_draft {
    struct handout *handout;
    const struct assignment *assignment;
    struct pool *pool;
    struct buffer *error;  /* has the first thing that went wrong */
    struct map paths;      /* of the files so far, to their bytes */
    struct map open_files; /* the contents of those that a visible test reads or is built with */
    struct map file_uses;  /* the assignment's, by node */
};

static inline struct text key_of_node(const struct yaml_node *const *node)
{
    return (struct text){(const char *)node, sizeof(struct yaml_node *)};
}

/* outline.c */
const struct yaml_node *handout_outline(struct handout_draft *draft);

/* results.c */
const struct yaml_node *handout_test(struct handout_draft *draft, const struct test *test);

/* A copy of some other part of the assignment, without the keys that are the teacher's own. */
const struct yaml_node *handout_copy(struct handout_draft *draft, const struct yaml_node *node);

/* files.c. Keeps a file that a test needs, and returns the path that it has in the handout. */
const struct yaml_node *handout_keep_file(struct handout_draft *draft, struct named_file file);

/* The same for a list of modules or includes, which students may get a copy of to run with. */
const struct yaml_node *handout_keep_sources(struct handout_draft *draft, struct file_list files,
                                             bool are_modules);

/* The words that name a test's judge, whose files are kept. */
const struct yaml_node *handout_keep_judge(struct handout_draft *draft, const struct test *test);

/* Whether students may have this input file of a visible test. */
bool handout_allows_file(const struct assignment *assignment, const struct test *test,
                         size_t index);

/* Adds the assignment's starter or, if it has none, a skeleton for the tests that are `visible`. */
void handout_add_starter(struct handout_draft *draft, const struct assignment *visible);

/* leaks.c. False, with the cause in the draft's error, if a file gives a secret away. */
bool handout_check_files(const struct handout_draft *draft);

/* trial.c. Reads the handout's assignment as a student's phobos will; NULL if it cannot. */
struct assignment *handout_load(const struct handout_draft *draft);
bool handout_try(const struct handout_draft *draft, const struct assignment *visible);

#endif
