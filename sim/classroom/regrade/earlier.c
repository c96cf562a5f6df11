#include "classroom/regrade/earlier.h"

#include "classroom/results/file_names.h"

bool earlier_load(struct results *earlier, const char *folder, struct buffer *error)
{
    const char *path = pool_printf(&earlier->pool, "%s/" RESULTS_FILE, folder);
    struct buffer bytes = {0};
    bool is_there = results_read_file(path, &bytes) && results_open_with(buffer_text(&bytes));
    buffer_free(&bytes);
    if (!is_there || results_load(earlier, path, &earlier->pool, error))
        return true;
    return buffer_fail(error, "\nMove it, or name another folder with -o.");
}

bool earlier_is_of(const struct results *earlier, const char *assignment)
{
    return earlier->assignment && strcmp(earlier->assignment, assignment) == 0;
}
