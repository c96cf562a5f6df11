#include "classroom/similar/deliver.h"

#include "classroom/publish/publish.h"
#include "classroom/results/file_names.h"
#include "classroom/similar/page.h"
#include "classroom/similar/record.h"
#include "platform/disk.h"
#include "platform/interrupt.h"

#include <errno.h>

static const struct output {
    const char *name;
    void (*add)(struct buffer *out, const struct study *study);
    const char *before_seal, *after_seal;
} outputs[] = {
    {SIMILARITY_FILE, record_add_study, "  \"checksum\": \"", "\"\n}\n"},
    {SIMILARITY_PAGE, similarity_page_add, "<!-- " SIMILARITY_FORMAT " ", " -->\n"},
};

static void add_seal(struct buffer *out, const struct output *output, struct checksum checksum)
{
    buffer_printf(out, "%s%s%s", output->before_seal, checksum.digits, output->after_seal);
}

static bool is_sealed(const char *path, const struct output *output)
{
    struct buffer bytes = {0}, seal = {0};
    add_seal(&seal, output, checksum_of(text_of("")));
    bool sealed = results_read_file(path, &bytes) && bytes.size >= seal.size;
    if (sealed) {
        size_t size = bytes.size - seal.size;
        buffer_truncate(&seal, 0);
        add_seal(&seal, output, checksum_of(text_slice(buffer_text(&bytes), 0, size)));
        sealed = text_equal(text_from(buffer_text(&bytes), size), buffer_text(&seal));
    }
    buffer_free(&bytes);
    buffer_free(&seal);
    return sealed;
}

bool similarity_check_folder(const char *folder, struct buffer *error)
{
    struct pool pool = {0};
    bool ok = publish_prepare(folder, error);
    for (size_t i = 0; ok && i < COUNT_OF(outputs); i++) {
        const char *path = pool_printf(&pool, "%s/%s", folder, outputs[i].name);
        struct disk_entry entry;
        if (disk_examine(path, false, &entry) == 0 && !is_sealed(path, &outputs[i]))
            ok = buffer_fail(error,
                             "%s is in the way: phobos did not write it, or it has been changed "
                             "since; move it, or choose another folder with -o",
                             path);
    }
    ok = ok && (!pool.failed || buffer_fail(error, "out of memory"));
    pool_free(&pool);
    return ok;
}

/* Returns 0, or the errno of the failure. */
static int write_output(int descriptor, const struct output *output, const struct study *study)
{
    struct buffer bytes = {0};
    output->add(&bytes, study);
    add_seal(&bytes, output, checksum_of(buffer_text(&bytes)));
    int cause = bytes.failed ? ENOMEM : disk_write_all(descriptor, buffer_text(&bytes));
    buffer_free(&bytes);
    return interrupt_pending() ? EINTR : cause;
}

bool similarity_deliver(const char *folder, const struct study *study, struct buffer *error)
{
    if (!similarity_check_folder(folder, error))
        return false;
    struct draft drafts[COUNT_OF(outputs)];
    struct buffer path = {0};
    size_t opened = 0;
    int cause = 0;
    while (!cause && opened < COUNT_OF(outputs)) {
        buffer_truncate(&path, 0);
        buffer_printf(&path, "%s/%s", folder, outputs[opened].name);
        cause = path.failed ? ENOMEM : disk_open_draft(&drafts[opened], buffer_string(&path));
        if (!cause) {
            cause = write_output(drafts[opened].descriptor, &outputs[opened], study);
            opened++;
        }
    }
    for (size_t i = 0; i < opened; i++)
        cause = disk_close_draft(&drafts[i], cause);
    buffer_free(&path);
    return !cause ||
           buffer_fail(error, "cannot write the results in %s: %s", folder, strerror(cause));
}
