/* Reads any bytes as an ELF file and, if they are accepted, lists, runs, profiles and explains the
 * program, since all of those trust what the reader gives them. */
#include "analysis/checks/checks.h"
#include "analysis/explain/explain.h"
#include "analysis/measure/measure.h"
#include "diagnostics/render.h"
#include "formats/elf/executable.h"
#include "formats/listing.h"
#include "session/dumps.h"

enum {
    STEPS = 300,
    MOST_WORDS_LISTED = 1 << 12,
};

static enum read_status read_source(void *context, const char *path, size_t most,
                                    struct buffer *out)
{
    (void)context;
    const struct text source = text_of("int main(void)\n{\n\treturn 0; /* \xe9 */\r\n}");
    if (strlen(path) % 2 == 0 || source.size > most)
        return READ_MISSING;
    buffer_add_text(out, source);
    return READ_OK;
}

static enum stop serve(struct host *self, const struct request *request, struct reply *reply)
{
    (void)self, (void)request, (void)reply;
    return STOP_NONE;
}

static void list(struct buffer *out, const struct machine *machine)
{
    size_t words = 0;
    VEC_EACH(const struct statement, statement, &machine->program->statements)
        words += statement->words;
    if (words <= MOST_WORDS_LISTED)
        listing_write(out, machine->program, machine_words(machine));
}

static void use(const struct program *program, struct diagnostics *messages)
{
    struct host host = {serve};
    struct process_options options = process_options_native();
    options.most_work = 1 << 16;
    struct process *process = process_new(program, &options, &host);
    if (!process) /* the reader must give only programs that fit their memory map */
        abort();
    struct checks *checks = checks_new(process, &(struct check_options){EVERY_CHECK}, messages);
    struct measure *profile = profile_new(process->machine, (struct profile_options){true, true});
    if (!checks || !profile)
        abort();
    machine_attach(process->machine, &profile->observer);
    enum stop stop = process_run(process, STEPS);
    checks_finish(checks, stop);
    if (stop == STOP_FAULT || stop == STOP_STEP_LIMIT)
        explain_stop(messages, process, stop, NULL);

    struct sheet sheet = {0};
    profile->write(profile, &sheet);
    list(&sheet.out, process->machine);
    buffer_free(&sheet.out);
    machine_detach(process->machine, &profile->observer);
    profile->destroy(profile);
    checks_free(checks);
    process_free(process);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* A block of exactly the file's size, so that reading one byte past it is caught. */
    struct buffer image = {size > 0 ? malloc(size) : NULL, size}, text = {0};
    if (image.data)
        memcpy(image.data, data, size);
    struct diagnostics messages = {0};
    struct program *program =
        executable_read("prog.elf", &image, &(struct file_reader){.read = read_source}, &messages);
    free(image.data);
    if (!program || messages.out_of_memory)
        abort();
    if (messages.errors == 0)
        use(program, &messages);
    render_diagnostics(&text, &messages, RENDER_PLAIN);
    buffer_free(&text);
    diagnostics_free(&messages);
    program_free(program);
    return 0;
}
