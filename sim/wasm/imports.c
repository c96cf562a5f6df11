#include "boundary.h"

static enum read_status read_file(void *context, const char *path, size_t most, struct buffer *out)
{
    (void)context;
    size_t start = out->size;
    enum read_status status = import_read(path, 0, (double)most + 1, out);
    if (out->size - start <= most)
        return status;
    buffer_truncate(out, start);
    return READ_TOO_LARGE;
}

static enum read_status list_folder(void *context, const char *folder, struct buffer *names)
{
    (void)context;
    return import_list(folder, names);
}

static enum read_status peek_file(void *context, const char *path, size_t size, struct buffer *out)
{
    (void)context;
    return import_read(path, 0, (double)size, out);
}

const struct file_reader imported_reader = {
    .read = read_file,
    .list = list_folder,
    .peek = peek_file,
};

/* The page can only replace a file or add to it. */
static enum read_status overwrite_file(const struct request *request)
{
    const char *name = request->name;
    struct text bytes = request->bytes;
    struct buffer file = {0};
    enum read_status status = import_read(name, (double)request->offset, 1, &file);
    bool at_end = file.size == 0;
    if (status == READ_OK && !at_end) {
        buffer_truncate(&file, 0);
        status = import_read(name, 0, INT32_MAX, &file);
    }
    if (status == READ_OK && at_end) {
        status = import_write(name, bytes.data, bytes.size, true);
    } else if (status == READ_OK) {
        struct text after = text_from(buffer_text(&file), (size_t)request->offset + bytes.size);
        import_write(name, file.data, (size_t)request->offset, false);
        import_write(name, bytes.data, bytes.size, true);
        status = import_write(name, after.data, after.size, true);
    }
    buffer_free(&file);
    return status;
}

/* Each request names its file and its place, so no file is kept open. */
static enum read_status serve_file(const struct request *request, struct buffer *out)
{
    const char *name = request->name;
    switch (request->kind) {
    case HOST_OPEN_TO_READ:
        return import_read(name, 0, 0, out);
    case HOST_OPEN_TO_REPLACE:
        return import_write(name, "", 0, false);
    case HOST_OPEN_TO_APPEND:
        return import_write(name, "", 0, true);
    case HOST_READ_FILE:
        return import_read(name, (double)request->offset, (double)request->amount, out);
    case HOST_WRITE_FILE:
        return import_write(name, request->bytes.data, request->bytes.size, true);
    case HOST_OVERWRITE_FILE:
        return overwrite_file(request);
    default:
        return READ_OK;
    }
}

enum stop imported_world_serve(struct host *self, const struct request *request,
                               struct reply *reply)
{
    (void)self;
    if (request->name) {
        enum read_status status = serve_file(request, &reply->bytes);
        if (status != READ_OK) {
            reply->number = -1;
            buffer_add_string(&reply->bytes, read_status_text(status));
        }
    } else if (request->kind == HOST_CLOCK) {
        reply->number = (int64_t)import_clock();
    } else if (request->kind == HOST_ENTROPY) {
        reply->number = (int64_t)import_entropy();
    }
    return STOP_NONE;
}
