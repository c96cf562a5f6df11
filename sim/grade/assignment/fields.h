/* Reading the values of an assignment file, for this folder.
 *
 * The first mistake is kept and the rest are dropped, so a caller reads on without checking. Each
 * read_ function does nothing if its node is NULL, which leaves a default in place. */
#ifndef PHOBOS_GRADE_FIELDS_H
#define PHOBOS_GRADE_FIELDS_H

#include "grade/assignment/assignment.h"
#include "grade/common/words.h"
#include "grade/common/yaml_tree.h"

struct reading {
    struct assignment *assignment;
    struct pool *pool;
    const struct file_reader *reader;
    struct buffer *error;
    bool failed;
    size_t work; /* aliases let a short file stand for a huge one, so what it comes to is capped */
    struct map files, test_names, judges;
    const struct recipe *recipe; /* of the tests being read */
};

/* Records a mistake at `node`, and returns false. */
bool reject(struct reading *reading, const struct node *node, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Counts `bytes` of work. False, like `fine`, once there has been any mistake. */
bool spend(struct reading *reading, const struct node *node, size_t bytes);
bool fine(const struct reading *reading);

/* Room for `count` items, counted as work; NULL after any mistake. */
void *reserve(struct reading *reading, const struct node *node, size_t count, size_t item_size);

/* Whether `node` is a map whose keys are all among `keys`, which spaces separate. `what` names it
 * in a refusal, as in "a test". In keys, '-' is the same as '_'. */
bool check_keys(struct reading *reading, const struct node *node, const char *what,
                const char *keys);

/* The value of `key`, or NULL. */
const struct node *field(const struct node *map, const char *key);

/* Whether `node` is `word`, without quotes. */
bool is_word(const struct node *node, const char *word);

/* The index of the scalar `node` among `choices`, which spaces separate; -1 after a refusal. */
int read_one_of(struct reading *reading, const struct node *node, const char *what,
                const char *choices);

/* Where a list is wanted, a single item does as well. */
size_t item_count(const struct node *node);
const struct node *item_at(const struct node *node, size_t index);

bool parse_integer(struct text text, int64_t *value); /* decimal, or hex after 0x */
bool parse_real(struct text text, double *value);

void read_string(struct reading *reading, const struct node *node, const char **string);
void read_names(struct reading *reading, const struct node *node, struct names *names);
void read_flag(struct reading *reading, const struct node *node, bool *flag);
void read_integer(struct reading *reading, const struct node *node, int64_t least, int64_t most,
                  int64_t *value);
void read_unsigned(struct reading *reading, const struct node *node, int64_t least, int64_t most,
                   uint64_t *value);
void read_amount(struct reading *reading, const struct node *node, struct amount *amount);

/* Text itself, or {file: PATH} as read_file gives it. */
void read_text(struct reading *reading, const struct node *node, bool decoded, struct text *text);

/* The file at `path` as seen from the assignment's folder. It is read once, and remembered. */
enum read_status fetch_file(struct reading *reading, struct text path, struct text *bytes);

/* As fetch_file for the path in `node`, refusing one that cannot be read. A file that is `decoded`
 * becomes UTF-8 with LF line ends. */
struct text read_file(struct reading *reading, const struct node *node, bool decoded);

/* Files, and the files of folders, each under the last part of its path. */
void read_files(struct reading *reading, const struct node *node, struct files *files);

#endif
