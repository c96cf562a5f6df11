#include "judge/assignment/schema.h"

#include "source/encoding.h"
#include "source/path.h"
#include "support/suggest.h"
#include "support/utf8.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>

enum {
    MOST_FILE_BYTES = 16 << 20,
    MOST_WORK = 128 << 20,
    WORK_OF_A_KEY = 64,
    WORK_OF_A_PATTERN = 1024, /* for each byte of it */
    MOST_AMOUNT = 1000000,
};

bool schema_reject(struct schema_reading *reading, const struct yaml_node *node, const char *format,
                   ...)
{
    if (!schema_ok(reading))
        return false;
    reading->failed = true;
    buffer_printf(reading->error, "%s:%" PRIu32 ": ", reading->assignment->path, node->line);
    va_list args;
    va_start(args, format);
    buffer_vprintf(reading->error, format, args);
    va_end(args);
    return false;
}

bool schema_ok(const struct schema_reading *reading)
{
    return !reading->failed && !reading->pool->failed;
}

bool schema_spend(struct schema_reading *reading, const struct yaml_node *node, size_t bytes)
{
    reading->work += bytes;
    if (reading->work > MOST_WORK)
        schema_reject(reading, node,
                      "with its files and aliases, the assignment comes to over %d MiB",
                      MOST_WORK >> 20);
    return schema_ok(reading);
}

void *schema_reserve(struct schema_reading *reading, const struct yaml_node *node, size_t count,
                     size_t item_size)
{
    if (!node || !schema_spend(reading, node, count * item_size))
        return NULL;
    return pool_array(reading->pool, count, item_size);
}

static int index_among(struct text word, const char *words)
{
    struct text rest = text_of(words);
    for (int index = 0; rest.size > 0; index++) {
        if (schema_same_key(word, text_split(&rest, ' ')))
            return index;
    }
    return -1;
}

bool schema_is_among(struct text key, const char *keys)
{
    return index_among(key, keys) >= 0;
}

/* The one of `words` that `typed` was probably meant to be; empty if there is none. */
static struct text guess_meant(struct text typed, const char *words)
{
    /* What other graders call the same things. */
    static const char *const synonyms[][2] = {
        {"stdin", "input in"},
        {"stdout", "output out expected expected_output expect"},
        {"points", "score weight marks max_score"},
        {"name", "title"},
        {"call", "function label procedure"},
        {"args", "arguments argv params"},
        {"returns", "result"},
        {"exit", "exit_code exit_status status"},
        {"max_steps", "timeout steps step_limit"},
        {"dialogue", "conversation steps"},
        {"due", "deadline due_date"},
        {"deduct", "deduction penalty points"},
        {"in", "function functions within"},
        {"reference", "solution"},
        {"starter", "skeleton template"},
        {"extra_credit", "bonus extra"},
        {"min", "range between at_least"},
        {"max", "at_most"},
        {"one_of", "any_of either"},
        {"calls", "steps sequence"},
        {"options", "mars check delay_slots entry flags"},
    };
    for (size_t i = 0; i < COUNT_OF(synonyms); i++) {
        if (index_among(typed, synonyms[i][1]) >= 0 &&
            index_among(text_of(synonyms[i][0]), words) >= 0)
            return text_of(synonyms[i][0]);
    }
    struct suggestion suggestion = suggest_for(typed);
    for (struct text rest = text_of(words); rest.size > 0;)
        suggest_consider(&suggestion, text_split(&rest, ' '));
    return suggestion.best;
}

static bool refuse_word(struct schema_reading *reading, const struct yaml_node *node,
                        const char *what, const char *words)
{
    struct text meant = guess_meant(node->text, words);
    if (meant.size > 0)
        return schema_reject(reading, node, "'%.80s' is not %s; did you mean '%.*s'?",
                             node->text.data, what, TEXT_ARG(meant));
    return schema_reject(reading, node, "'%.80s' is not %s; choose from: %s", node->text.data, what,
                         words);
}

static bool check_is_map(struct schema_reading *reading, const struct yaml_node *node,
                         const char *what, const char *keys)
{
    return node->kind == YAML_MAP ||
           schema_reject(reading, node, "%s must be a map of lines such as '%.*s: ...'", what,
                         (int)strcspn(keys, " "), keys);
}

/* A key that opens with x- is the user's own, such as a home for anchors. */
static bool check_word(struct schema_reading *reading, const struct yaml_node *map, size_t index,
                       const char *what, const char *keys)
{
    const struct yaml_node *key = map->keys[index];
    if (!schema_spend(reading, map, WORK_OF_A_KEY) || text_starts_with(key->text, "x-"))
        return schema_ok(reading);
    if (index_among(key->text, keys) < 0)
        return refuse_word(reading, key, pool_printf(reading->pool, "a key of %s", what), keys);
    return schema_field(map, key->text.data) == map->items[index] ||
           schema_reject(reading, key, "'%s' is given twice", key->text.data);
}

bool schema_check_words(struct schema_reading *reading, const struct yaml_node *node,
                        const char *what, const char *keys)
{
    check_is_map(reading, node, what, keys);
    for (size_t i = 0; i < node->count && schema_ok(reading); i++)
        check_word(reading, node, i, what, keys);
    return schema_ok(reading);
}

/* The keys of a map, which for a value include the names of the assignment's types. */
static const char *keys_of(struct schema_reading *reading, enum schema_map map)
{
    if (reading->keys[map])
        return reading->keys[map];
    struct buffer keys = {0};
    schema_add_keys(&keys, map);
    for (size_t i = 0; map == KEYS_VALUE && i < reading->assignment->types.count; i++)
        buffer_printf(&keys, " %s", reading->assignment->types.items[i].type->name);
    return reading->keys[map] = pool_take(reading->pool, &keys).data;
}

bool schema_check_key(struct schema_reading *reading, const struct yaml_node *node, size_t index,
                      enum schema_map map)
{
    const struct yaml_node *key = node->keys[index];
    bool has_defaults = map == KEYS_ASSIGNMENT || map == KEYS_SECTION;
    if (has_defaults && !schema_map_takes(map, key->text) &&
        schema_map_takes(KEYS_DEFAULTS, key->text))
        return schema_reject(
            reading, key,
            "'%s' is not a key of %s; to give it to each test, put it under 'defaults'",
            key->text.data, schema_map_names[map].noun);
    if (map == KEYS_DEFAULTS && !schema_map_takes(map, key->text) && !text_is(key->text, "name") &&
        schema_map_takes(KEYS_CASE, key->text))
        return schema_reject(reading, key,
                             "tests take '%s' by themselves, so write it beside 'defaults'",
                             key->text.data);
    return check_word(reading, node, index, schema_map_names[map].noun, keys_of(reading, map));
}

bool schema_check_keys(struct schema_reading *reading, const struct yaml_node *node,
                       enum schema_map map)
{
    check_is_map(reading, node, schema_map_names[map].noun, keys_of(reading, map));
    for (size_t i = 0; i < node->count && schema_ok(reading); i++)
        schema_check_key(reading, node, i, map);
    return schema_ok(reading);
}

const struct yaml_node *schema_field(const struct yaml_node *map, const char *key)
{
    struct text wanted = text_of(key);
    for (size_t i = 0; map && map->kind == YAML_MAP && i < map->count; i++) {
        if (schema_same_key(map->keys[i]->text, wanted))
            return map->items[i];
    }
    return NULL;
}

bool schema_is_word(const struct yaml_node *node, const char *word)
{
    return node && node->plain && text_is(node->text, word);
}

static bool check_scalar(struct schema_reading *reading, const struct yaml_node *node)
{
    if (node->kind != YAML_SCALAR)
        return schema_reject(reading, node, "a single value is needed here, not a %s",
                             node->kind == YAML_LIST ? "list" : "map");
    return schema_spend(reading, node, node->text.size + 1);
}

int schema_read_one_of(struct schema_reading *reading, const struct yaml_node *node,
                       const char *what, const char *choices)
{
    int index = check_scalar(reading, node) ? index_among(node->text, choices) : -1;
    if (index < 0)
        refuse_word(reading, node, what, choices);
    return index;
}

size_t schema_count(const struct yaml_node *node)
{
    if (!node || schema_is_word(node, ""))
        return 0;
    return node->kind == YAML_LIST ? node->count : 1;
}

const struct yaml_node *schema_item(const struct yaml_node *node, size_t index)
{
    return node->kind == YAML_LIST ? node->items[index] : node;
}

bool schema_parse_integer(struct text text, int64_t *value)
{
    char digits[40], *end;
    size_t size = 0;
    for (size_t i = 0; i < text.size; i++) {
        if (size + 1 == sizeof digits)
            return false;
        if (text.data[i] != '_')
            digits[size++] = ascii_lower(text.data[i]);
    }
    digits[size] = '\0';
    char *prefix = digits + (digits[0] == '-' || digits[0] == '+');
    int base = strchr(digits, 'x') ? 16 : 10;
    if (prefix[0] == '0' && (prefix[1] == 'b' || prefix[1] == 'o') && prefix[2]) {
        base = prefix[1] == 'b' ? 2 : 8;
        prefix[1] = '0';
    }
    errno = 0;
    *value = strtoll(digits, &end, base);
    return size > 0 && end == digits + size && errno == 0;
}

bool schema_parse_real(struct text text, double *value)
{
    char digits[64] = {0}, *end;
    if (text.size == 0 || text.size >= sizeof digits)
        return false;
    memcpy(digits, text.data, text.size);
    char *dot = strchr(digits, '.');
    if (dot &&
        (ascii_lower(dot[1]) == 'i' || ascii_lower(dot[1]) == 'n')) /* YAML's .inf and .nan */
        memmove(dot, dot + 1, strlen(dot));
    *value = strtod(digits, &end);
    return end > digits && !*end;
}

void schema_read_string(struct schema_reading *reading, const struct yaml_node *node,
                        const char **string)
{
    if (!node || !check_scalar(reading, node))
        return;
    if (schema_is_word(node, "") || strlen(node->text.data) != node->text.size)
        schema_reject(reading, node,
                      node->text.size ? "a name cannot hold a NUL" : "a value is missing");
    else
        *string = node->text.data;
}

void schema_read_names(struct schema_reading *reading, const struct yaml_node *node,
                       struct name_list *names)
{
    size_t count = schema_count(node);
    const char **items = schema_reserve(reading, node, count, sizeof *items);
    for (size_t i = 0; items && i < count; i++) {
        items[i] = "";
        schema_read_string(reading, schema_item(node, i), &items[i]);
    }
    if (items)
        *names = (struct name_list){items, count};
}

void schema_read_flag(struct schema_reading *reading, const struct yaml_node *node, bool *flag)
{
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on"};
    if (!node || !check_scalar(reading, node))
        return;
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (text_equal_nocase(node->text, text_of(words[i]))) {
            *flag = i % 2;
            return;
        }
    }
    schema_reject(reading, node, "'%.80s' is neither true nor false", node->text.data);
}

int64_t schema_integer(struct schema_reading *reading, const struct yaml_node *node, int64_t least,
                       int64_t most, int64_t otherwise)
{
    int64_t number;
    if (!node || !check_scalar(reading, node))
        return otherwise;
    if (schema_parse_integer(node->text, &number) && number >= least && number <= most)
        return number;
    schema_reject(reading, node, "'%.80s' is not a whole number from %" PRId64 " to %" PRId64,
                  node->text.data, least, most);
    return otherwise;
}

double schema_bound(struct schema_reading *reading, const struct yaml_node *node, double otherwise)
{
    double bound = otherwise;
    if (node && (!schema_parse_real(node->text, &bound) || isnan(bound)))
        schema_reject(reading, node, "'%.80s' is not a number", node->text.data);
    return bound;
}

void schema_read_unsigned(struct schema_reading *reading, const struct yaml_node *node,
                          int64_t least, int64_t most, uint64_t *value)
{
    *value = (uint64_t)schema_integer(reading, node, least, most, (int64_t)*value);
}

void schema_read_amount(struct schema_reading *reading, const struct yaml_node *node,
                        struct amount *amount)
{
    if (!node || !check_scalar(reading, node))
        return;
    struct text text = node->text;
    struct amount read = {.percent = text_ends_with_nocase(text, "%")};
    text.size -= read.percent;
    if (schema_parse_real(text_trim(text), &read.value) && read.value >= 0 &&
        read.value <= (read.percent ? 100 : MOST_AMOUNT))
        *amount = read;
    else
        schema_reject(reading, node,
                      "'%.80s' is not a number from 0 to %d, such as 2.5, or a percentage",
                      node->text.data, MOST_AMOUNT);
}

enum read_status schema_fetch_file(struct schema_reading *reading, struct text path,
                                   struct text *bytes)
{
    struct assignment *assignment = reading->assignment;
    struct buffer name = {0}, full = {0}, contents = {0};
    path_join(&name, text_of(""), path);
    path_join(&full, text_of(assignment->folder), path);
    struct named_file *file = map_get(&reading->files, buffer_text(&name));
    enum read_status status = READ_OK;
    if (!file && reading->work > MOST_WORK)
        status = READ_TOO_LARGE;
    else if (!file)
        status = reading->reader->read(reading->reader->context, buffer_string(&full),
                                       MOST_FILE_BYTES, &contents);
    if (!file && status == READ_OK && (file = pool_array(reading->pool, 1, sizeof *file))) {
        *file = (struct named_file){pool_take(reading->pool, &name).data,
                                    pool_take(reading->pool, &contents)};
        assignment->fingerprint = text_hash(assignment->fingerprint, file->bytes);
        reading->work += file->bytes.size;
        reading->pool->failed |= !VEC_PUSH(&assignment->read_files, *file) ||
                                 !map_put(&reading->files, text_of(file->name), file);
    }
    *bytes = file ? file->bytes : text_of("");
    buffer_free(&name);
    buffer_free(&full);
    buffer_free(&contents);
    return status;
}

static struct text fetch_or_refuse(struct schema_reading *reading, const struct yaml_node *node,
                                   const char *path)
{
    struct text bytes;
    enum read_status status = schema_fetch_file(reading, text_of(path), &bytes);
    if (status != READ_OK)
        schema_reject(reading, node, "cannot read %s%s: %s",
                      path_is_absolute(text_of(path)) ? "" : reading->assignment->folder, path,
                      read_status_text(status));
    return bytes;
}

struct text schema_read_file(struct schema_reading *reading, const struct yaml_node *node,
                             bool decoded)
{
    const char *path = NULL;
    schema_read_string(reading, node, &path);
    struct text bytes = path ? fetch_or_refuse(reading, node, path) : text_of("");
    if (path)
        reading->pool->failed |=
            !VEC_PUSH(&reading->assignment->file_uses, (struct file_use){node, {path, bytes}});
    if (!path || !decoded || !schema_spend(reading, node, bytes.size))
        return bytes;
    struct buffer lines = {0};
    encoding_decode(&lines, bytes);
    size_t size = 0;
    for (size_t i = 0; i < lines.size; i++) {
        if (lines.data[i] != '\r' || lines.data[i + 1] != '\n')
            lines.data[size++] = lines.data[i];
    }
    buffer_truncate(&lines, size);
    return pool_take(reading->pool, &lines);
}

static struct text read_latin1(struct schema_reading *reading, const struct yaml_node *node)
{
    struct buffer bytes = {0};
    for (struct text rest = check_scalar(reading, node) ? node->text : text_of("");
         rest.size > 0;) {
        uint32_t code = utf8_next(&rest);
        if (code > UINT8_MAX)
            schema_reject(reading, node, "Latin-1 has only the characters up to \\xff");
        buffer_add_char(&bytes, (char)code);
    }
    return pool_take(reading->pool, &bytes);
}

void schema_read_text(struct schema_reading *reading, const struct yaml_node *node, bool decoded,
                      struct text *text)
{
    if (!node)
        return;
    const struct yaml_node *file = schema_field(node, "file"),
                           *latin1 = schema_field(node, "latin1");
    if (node->kind != YAML_MAP)
        *text = check_scalar(reading, node) ? node->text : text_of("");
    else if (schema_check_keys(reading, node, KEYS_TEXT) && !file == !latin1)
        schema_reject(reading, node, "write the text itself, or {file: PATH}");
    else if (latin1)
        *text = read_latin1(reading, latin1);
    else
        *text = schema_read_file(reading, file, decoded);
}

struct pattern *schema_compile(struct schema_reading *reading, const struct yaml_node *node,
                               struct text source, bool any_case)
{
    if (!schema_spend(reading, node, (source.size + 1) * WORK_OF_A_PATTERN))
        return NULL;
    struct buffer cause = {0};
    struct pattern *pattern = pattern_new(source, any_case, &cause);
    if (!pattern) {
        schema_reject(reading, node, "this is not a regular expression: %s", buffer_string(&cause));
    } else if (!VEC_PUSH(&reading->assignment->patterns, pattern)) {
        pattern_free(pattern);
        reading->pool->failed = true;
    }
    buffer_free(&cause);
    return schema_ok(reading) ? pattern : NULL;
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

typedef VEC(const char *) path_vec;

/* Appends `path` or, if it is a folder, the paths of its files in order. */
static void expand_path(struct schema_reading *reading, const struct yaml_node *node,
                        const char *path, path_vec *paths)
{
    struct buffer full = {0}, names = {0};
    path_join(&full, text_of(reading->assignment->folder), text_of(path));
    size_t first = paths->count;
    if (reading->reader->list(reading->reader->context, buffer_string(&full), &names) != READ_OK)
        reading->pool->failed |= !VEC_PUSH(paths, path);
    for (struct text name = {0}; path_next_name(&names, &name);) {
        if (text_starts_with(name, ".") || text_ends_with_nocase(name, "/"))
            continue;
        const char *inner = pool_printf(reading->pool, "%s/%s", path, name.data);
        reading->pool->failed |= !VEC_PUSH(paths, inner);
    }
    if (paths->count == first)
        schema_reject(reading, node, "the folder %s has no files", path);
    else
        qsort(paths->items + first, paths->count - first, sizeof *paths->items, compare_paths);
    schema_spend(reading, node, WORK_OF_A_KEY * (WORK_OF_A_KEY + names.size));
    buffer_free(&full);
    buffer_free(&names);
}

void schema_read_one_file(struct schema_reading *reading, const struct yaml_node *node,
                          const char *path, struct file_list *files)
{
    *files = (struct file_list){schema_reserve(reading, node, 1, sizeof *files->items), 0};
    if (files->items)
        files->items[files->count++] = (struct named_file){path_name(text_of(path)).data,
                                                           fetch_or_refuse(reading, node, path)};
}

void schema_read_files(struct schema_reading *reading, const struct yaml_node *node,
                       struct file_list *files)
{
    if (!node)
        return;
    struct name_list named = {0};
    path_vec paths = {0};
    schema_read_names(reading, node, &named);
    for (size_t i = 0; i < named.count && schema_ok(reading); i++)
        expand_path(reading, node, named.items[i], &paths);
    *files =
        (struct file_list){schema_reserve(reading, node, paths.count, sizeof *files->items), 0};
    for (size_t i = 0; i < paths.count && schema_ok(reading); i++)
        files->items[files->count++] =
            (struct named_file){path_name(text_of(paths.items[i])).data,
                                fetch_or_refuse(reading, node, paths.items[i])};
    VEC_FREE(&paths);
}
