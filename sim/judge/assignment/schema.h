/* Reading the values of an assignment file, for this folder.
 *
 * The first mistake is kept and the rest are dropped, so a caller reads on without checking. Each
 * schema_read_ function does nothing if its node is NULL, which leaves a default in place. */
#ifndef PHOBOS_JUDGE_ASSIGNMENT_SCHEMA_H
#define PHOBOS_JUDGE_ASSIGNMENT_SCHEMA_H

#include "judge/assignment/assignment.h"
#include "judge/assignment/keys.h"

/* What is gathered while one test is read. */
struct test_draft {
    VEC(struct value_block *) blocks;
    VEC(struct binding *) bindings;
    VEC(const char *) labels;
    size_t slot_count, value_count;
    struct map names;
    bool has_names;
};

struct schema_reading {
    struct assignment *assignment;
    struct pool *pool;
    const struct file_reader *reader;
    struct buffer *error;
    struct grading_system system;
    bool failed;
    size_t work; /* aliases let a short file stand for a huge one, so what it comes to is capped */
    struct map files, test_names, judges, types;
    const struct recipe *recipe;  /* of the tests being read */
    const char *keys[KEYS_COUNT]; /* with spaces between, once they have been needed */
    size_t tests_read;
    struct test_draft draft;
};

/* Records a mistake at `node`, and returns false. */
bool schema_reject(struct schema_reading *reading, const struct yaml_node *node, const char *format,
                   ...) PRINTF_LIKE(3, 4);

/* Counts `bytes` of work. False, like `schema_ok`, once there has been any mistake. */
bool schema_spend(struct schema_reading *reading, const struct yaml_node *node, size_t bytes);
bool schema_ok(const struct schema_reading *reading);

/* Room for `count` items, counted as work; NULL after any mistake, or if `node` is. */
void *schema_reserve(struct schema_reading *reading, const struct yaml_node *node, size_t count,
                     size_t item_size);

/* Whether `node` is a map with only the keys that keys.def gives `map`. */
bool schema_check_keys(struct schema_reading *reading, const struct yaml_node *node,
                       enum schema_map map);

/* The same for one key of a map. */
bool schema_check_key(struct schema_reading *reading, const struct yaml_node *node, size_t index,
                      enum schema_map map);

/* As schema_check_keys, for `keys` that spaces separate. `what` names the map in a refusal. */
bool schema_check_words(struct schema_reading *reading, const struct yaml_node *node,
                        const char *what, const char *keys);

/* Whether `key` is one of `keys`, which spaces separate. */
bool schema_is_among(struct text key, const char *keys);

/* The value of `key`, or NULL. */
const struct yaml_node *schema_field(const struct yaml_node *map, const char *key);

/* Whether `node` is `word`, without quotes. */
bool schema_is_word(const struct yaml_node *node, const char *word);

/* The index of the scalar `node` among `choices`, which spaces separate; -1 after a refusal. */
int schema_read_one_of(struct schema_reading *reading, const struct yaml_node *node,
                       const char *what, const char *choices);

/* Where a list is wanted, a single item does as well. */
size_t schema_count(const struct yaml_node *node);
const struct yaml_node *schema_item(const struct yaml_node *node, size_t index);

bool schema_parse_integer(struct text text, int64_t *value); /* decimal, or hex after 0x */
bool schema_parse_real(struct text text, double *value);

void schema_read_string(struct schema_reading *reading, const struct yaml_node *node,
                        const char **string);
void schema_read_names(struct schema_reading *reading, const struct yaml_node *node,
                       struct name_list *names);
void schema_read_flag(struct schema_reading *reading, const struct yaml_node *node, bool *flag);
void schema_read_unsigned(struct schema_reading *reading, const struct yaml_node *node,
                          int64_t least, int64_t most, uint64_t *value);
void schema_read_amount(struct schema_reading *reading, const struct yaml_node *node,
                        struct amount *amount);

/* The whole number in `node`; `otherwise` if that is NULL or a mistake. */
int64_t schema_integer(struct schema_reading *reading, const struct yaml_node *node, int64_t least,
                       int64_t most, int64_t otherwise);

/* The bound of a range in `node`, which may be any number; `otherwise` if that is NULL. */
double schema_bound(struct schema_reading *reading, const struct yaml_node *node, double otherwise);

/* The name in the spelling of a type, as node is in node*[4]. */
struct text schema_type_base(struct text spelling);

/* Text itself, {latin1: TEXT}, or {file: PATH} as schema_read_file gives it. */
void schema_read_text(struct schema_reading *reading, const struct yaml_node *node, bool decoded,
                      struct text *text);

/* A regular expression, which the assignment then owns; NULL after a mistake. */
struct pattern *schema_compile(struct schema_reading *reading, const struct yaml_node *node,
                               struct text source, bool any_case);

/* The file at `path` as seen from the assignment's folder. It is read once, and remembered. */
enum read_status schema_fetch_file(struct schema_reading *reading, struct text path,
                                   struct text *bytes);

/* As schema_fetch_file for the path in `node`, refusing one that cannot be read. A file that is
 * `decoded` becomes UTF-8 with LF line ends. */
struct text schema_read_file(struct schema_reading *reading, const struct yaml_node *node,
                             bool decoded);

/* Files, and the files of folders, each under the last part of its path. */
void schema_read_files(struct schema_reading *reading, const struct yaml_node *node,
                       struct file_list *files);

/* Likewise for one path, which is no folder. `node` is blamed if it cannot be read. */
void schema_read_one_file(struct schema_reading *reading, const struct yaml_node *node,
                          const char *path, struct file_list *files);

#endif
