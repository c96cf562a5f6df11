#include "classroom/publish/ownership.h"

#include "classroom/publish/unlisted.h"
#include "classroom/reports/reports.h"
#include "classroom/results/file_names.h"
#include "platform/disk.h"
#include "support/find.h"

#include <jansson.h>

bool ownership_covers(const struct ownership *ownership, const char *name)
{
    return map_get(&ownership->set, text_of(name)) != NULL;
}

static void claim(struct ownership *ownership, const char *name)
{
    if (ownership_covers(ownership, name))
        return;
    name = pool_string(&ownership->pool, text_of(name));
    ownership->pool.failed |=
        !VEC_PUSH(&ownership->names, name) || !map_put(&ownership->set, text_of(name), ownership);
}

static bool read_plain_file(const char *path, struct buffer *bytes)
{
    return disk_is_plain_file(path) &&
           disk_reader.read(NULL, path, MOST_RESULTS_BYTES, bytes) == READ_OK;
}

/* All of a results.json but its submissions, which come last and would take far more memory. It
 * gives their checksum. */
static json_t *load_head(const char *path, struct checksum *rest)
{
    struct buffer bytes = {0};
    json_t *head = NULL;
    if (read_plain_file(path, &bytes)) {
        size_t end = text_find(buffer_text(&bytes), text_of(RESULTS_SUBMISSIONS));
        *rest = checksum_of(text_from(buffer_text(&bytes), end));
        if (end != NOT_FOUND) {
            buffer_truncate(&bytes, end);
            buffer_add_char(&bytes, '}');
        }
        head = json_loadb(buffer_string(&bytes), bytes.size, 0, NULL);
    }
    buffer_free(&bytes);
    return head;
}

static void claim_listed(struct ownership *ownership, json_t *files)
{
    struct pool *pool = &ownership->pool;
    struct buffer bytes = {0};
    for (void *at = json_object_iter(files); at; at = json_object_iter_next(files, at)) {
        const char *name = json_object_iter_key(at);
        const char *checksum = json_string_value(json_object_iter_value(at));
        buffer_truncate(&bytes, 0);
        if (checksum && results_may_hold(text_of(name)) &&
            read_plain_file(pool_printf(pool, "%s/%s", ownership->folder, name), &bytes) &&
            strcmp(checksum, checksum_of(buffer_text(&bytes)).digits) == 0)
            claim(ownership, name);
    }
    buffer_free(&bytes);
}

static void claim_unlisted(struct ownership *ownership)
{
    struct buffer names = {0};
    unlisted_find(ownership->folder, &names);
    for (struct text rest = buffer_text(&names); rest.size > 0;)
        claim(ownership, text_split(&rest, '\0').data);
    ownership->pool.failed |= names.failed;
    buffer_free(&names);
}

void ownership_learn(struct ownership *ownership, const char *witness)
{
    struct checksum actual = {""};
    json_t *head = load_head(pool_printf(&ownership->pool, "%s/" RESULTS_FILE, witness), &actual);
    const char *stated = json_string_value(json_object_get(head, "checksum"));
    const char *format = json_string_value(json_object_get(head, "format"));
    json_t *files = json_object_get(head, "files");
    bool is_results = format && strcmp(format, RESULTS_FORMAT) == 0;
    if (is_results && files)
        claim_listed(ownership, files);
    if (is_results && strcmp(witness, ownership->folder) == 0) {
        if (!stated || strcmp(stated, actual.digits) == 0)
            claim(ownership, RESULTS_FILE);
        if (!files)
            claim_unlisted(ownership);
    }
    json_decref(head);
}

void ownership_free(struct ownership *ownership)
{
    VEC_FREE(&ownership->names);
    map_free(&ownership->set);
    pool_free(&ownership->pool);
}
