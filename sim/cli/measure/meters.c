#include "cli/measure/meters.h"

#include "cli/interrupt.h"
#include "cli/output.h"

#include <errno.h>
#include <unistd.h>

static bool is_stream(const char *path)
{
    return !path || strcmp(path, "-") == 0;
}

static int complain_of_trace(const struct meters *meters, int error)
{
    const char *path = meters->settings->trace_path;
    return complain_cannot_write(is_stream(path) ? "the trace" : path, error);
}

static bool write_trace(void *context, struct text lines)
{
    struct meters *meters = context;
    const char *path = meters->settings->trace_path;
    int descriptor = meters->trace_file.descriptor;
    if (is_stream(path)) {
        descriptor = path ? STDOUT_FILENO : STDERR_FILENO;
        if (isatty(descriptor))
            terminal_end_line(meters->terminal);
        else
            terminal_flush(meters->terminal);
    }
    if (path && is_stream(path) && meters->terminal->mid_line) { /* keeps each line whole */
        interrupt_write_all(descriptor, text_of("\n"));
        meters->terminal->mid_line = false;
    }
    meters->trace_error = interrupt_write_all(descriptor, lines);
    return meters->trace_error == 0;
}

static int start_trace(struct meters *meters)
{
    const char *path = meters->settings->trace_path;
    int error = is_stream(path) ? 0 : disk_open_draft(&meters->trace_file, path);
    if (error)
        return complain_of_trace(meters, error);
    enum trace_style style = meters->settings->trace_writes ? TRACE_WRITES
                             : meters->json                 ? TRACE_JSON
                                                            : TRACE_TABLE;
    meters->trace = trace_new(meters->machine, style,
                              (struct trace_sink){meters, write_trace, is_stream(path)});
    if (!meters->trace && !is_stream(path))
        disk_close_draft(&meters->trace_file, ENOMEM);
    return meters->trace ? EXIT_OK : complain_no_memory();
}

static int finish_trace(struct meters *meters)
{
    int error = trace_finish(meters->trace) ? meters->trace_error : ENOMEM;
    int refusal = output_protect(&meters->terminal->world.inputs, meters->settings->trace_path);
    if (refusal != EXIT_OK) {
        disk_close_draft(&meters->trace_file, ECANCELED);
        return refusal;
    }
    if (!is_stream(meters->settings->trace_path))
        error = disk_close_draft(&meters->trace_file, error);
    return error ? complain_of_trace(meters, error) : EXIT_OK;
}

static bool add_measure(struct meters *meters, struct measure *measure)
{
    if (measure) {
        meters->measures[meters->measure_count++] = measure;
        machine_attach(meters->machine, &measure->observer);
    }
    return measure != NULL;
}

static void drop_measures(struct meters *meters)
{
    for (size_t i = 0; i < meters->measure_count; i++) {
        machine_detach(meters->machine, &meters->measures[i]->observer);
        meters->measures[i]->destroy(meters->measures[i]);
    }
    meters->measure_count = 0;
}

int meters_start(struct meters *meters, struct machine *machine)
{
    const struct measure_settings *settings = meters->settings;
    const struct program *program = machine->program;
    bool profiled = settings->profile.hot_spots || settings->profile.listing;
    meters->machine = machine;
    bool made =
        (!settings->counts || add_measure(meters, counts_new())) &&
        (!profiled || add_measure(meters, profile_new(machine, settings->profile))) &&
        (!settings->cache || add_measure(meters, cache_new(program, settings->cache_options))) &&
        (!settings->branches ||
         add_measure(meters, branches_new(program, settings->branch_options)));

    int status = made ? EXIT_OK : complain_no_memory();
    if (status == EXIT_OK && (settings->trace || settings->trace_writes))
        status = start_trace(meters);
    if (status != EXIT_OK)
        drop_measures(meters);
    return status;
}

static int write_report(const struct meters *meters)
{
    const char *path = meters->settings->report_path;
    int refusal = output_protect(&meters->terminal->world.inputs, path);
    if (refusal != EXIT_OK)
        return refusal;
    struct sheet sheet = {meters->json};
    for (size_t i = 0; i < meters->measure_count; i++)
        meters->measures[i]->write(meters->measures[i], &sheet);
    sheet_finish(&sheet);
    if (path || sheet.out.failed)
        return output_save(path ? path : "-", &sheet.out);
    int error = interrupt_write_all(STDERR_FILENO, buffer_text(&sheet.out));
    buffer_free(&sheet.out);
    return error ? EXIT_CANNOT_WRITE : EXIT_OK;
}

int meters_finish(struct meters *meters)
{
    int trace_status = meters->trace ? finish_trace(meters) : EXIT_OK;
    int report_status = meters->measure_count > 0 ? write_report(meters) : EXIT_OK;
    drop_measures(meters);
    return trace_status != EXIT_OK ? trace_status : report_status;
}
