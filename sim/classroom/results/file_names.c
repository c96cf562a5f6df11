#include "classroom/results/file_names.h"

#include "classroom/reports/feedback_zip.h"
#include "classroom/sheets/gradebook.h"
#include "platform/disk.h"
#include "source/path.h"
#include "support/find.h"

enum {
    OPENING_BYTES = 64
};

bool results_may_hold(struct text path)
{
    if (text_is(path_folder(path), FEEDBACK_FOLDER "/"))
        return text_ends_with_nocase(path, ".txt");
    for (enum course_site site = 0; site < SITE_COUNT; site++) {
        const char *zip = feedback_zip_name(site);
        if (text_is(path, gradebook_file_name(site)) || (zip && text_is(path, zip)))
            return true;
    }
    return text_is(path, RESULTS_FILE) || text_is(path, GRADES_FILE) || text_is(path, JUNIT_FILE) ||
           text_is(path, REPORT_FILE);
}

bool results_open_with(struct text bytes)
{
    return text_has(text_slice(bytes, 0, OPENING_BYTES), "\"" RESULTS_FORMAT "\"");
}

bool results_read_file(const char *path, struct buffer *bytes)
{
    buffer_truncate(bytes, 0);
    return disk_is_plain_file(path) &&
           disk_reader.read(NULL, path, MOST_RESULTS_BYTES, bytes) == READ_OK;
}
