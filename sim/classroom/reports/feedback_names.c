#include "classroom/reports/feedback_names.h"

#include "classroom/results/file_names.h"
#include "judge/parsing/pattern.h"
#include "platform/this_process.h"
#include "support/utf8.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <utf8proc.h>

enum {
    MOST_NAME_BYTES = 100
};

/* Beyond ASCII, this leaves out the blocks of punctuation and symbols. */
static bool is_letter(uint32_t code)
{
    if (code < 0x80)
        return isalnum((int)code) || code == '_';
    return (code >= 0xc0 && code < 0x2000) || (code >= 0x3040 && code < 0xd800);
}

/* Windows has no file of such a name, whatever follows its first dot. */
static bool names_a_windows_device(struct text id)
{
    struct pattern_groups groups;
    return pattern_find_once("(?i)^(?:con|prn|aux|nul|com\\d|lpt\\d) *(?:\\.|$)", id, &groups);
}

/* The same for any two ids that a disk may take for one: Bob and bob, or two ways to write an
 * accent. An id that is not UTF-8 stays as it is, since its file is named with a hash anyway. */
static struct text fold(const char *id, struct pool *pool)
{
    utf8proc_uint8_t *folded = NULL;
    utf8proc_ssize_t size = utf8proc_map((const utf8proc_uint8_t *)id, 0, &folded,
                                         UTF8PROC_NULLTERM | UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD);
    pool->failed |= size == UTF8PROC_ERROR_NOMEM;
    if (size < 0)
        return text_of(id);
    const char *kept = pool_string(pool, text_of((const char *)folded));
    free(folded);
    return text_of(kept);
}

void feedback_names_add(struct feedback_names *names, const char *id, struct pool *pool)
{
    if (!this_process_disks_ignore_case())
        return;
    struct text key = fold(id, pool);
    size_t *count = map_get(&names->by_folded_id, key);
    if (count) {
        ++*count;
        return;
    }
    count = pool_array(pool, 1, sizeof *count);
    if (count)
        *count = 1;
    pool->failed |= !count || !map_put(&names->by_folded_id, key, count);
}

static bool has_namesake(const struct feedback_names *names, const char *id, struct pool *pool)
{
    const size_t *count = map_get(&names->by_folded_id, fold(id, pool));
    return count && *count > 1;
}

const char *feedback_path(const struct feedback_names *names, const char *id, struct pool *pool)
{
    struct buffer path = {0};
    buffer_add_string(&path, FEEDBACK_FOLDER "/");
    size_t start = path.size;
    bool changed = !*id || has_namesake(names, id, pool);
    if (this_process_is_on_windows() && names_a_windows_device(text_of(id))) {
        buffer_add_char(&path, '_');
        changed = true;
    }
    struct text rest = text_of(id);
    while (rest.size > 0 && path.size - start < MOST_NAME_BYTES) {
        uint32_t code = utf8_next(&rest);
        bool is_inner_mark = path.size > start && code < 0x80 && strchr("-.@ ", (int)code);
        if (!is_inner_mark && !is_letter(code)) {
            code = '_';
            changed = true;
        }
        utf8_add(&path, code);
    }
    if (changed || rest.size > 0)
        buffer_printf(&path, "~%08" PRIx32, (uint32_t)text_hash(TEXT_HASH_START, text_of(id)));
    buffer_add_string(&path, ".txt");
    return pool_take(pool, &path).data;
}
