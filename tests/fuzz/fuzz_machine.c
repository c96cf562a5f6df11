/* Runs any bytes as a program, on both loops, and aborts if the two disagree. The observed one runs
 * under the checks, and its stop is explained.
 *
 * The first byte chooses the options. The rest is the code, and also the data, the console's input
 * and every file. */
#include "../unit/comparing.h"
#include "analysis/checks/checks.h"
#include "analysis/explain/explain.h"
#include "system/process.h"

enum {
    STEPS = 3000,
    MAX_BYTES = 2048,
};

struct echo_host {
    struct host host;
    struct text input;
    uint64_t digest; /* of all output */
};

static enum stop serve(struct host *self, const struct request *request, struct reply *reply)
{
    struct echo_host *echo = (struct echo_host *)self;
    if (request->kind <= HOST_READ_BYTES || request->kind == HOST_READ_FILE)
        host_read_from(echo->input, request, reply);
    for (size_t i = 0; i < request->bytes.size; i++)
        echo->digest = echo->digest * 31 + (uint8_t)request->bytes.data[i];
    return STOP_NONE;
}

static struct process *give_process(void *process, uint64_t step)
{
    (void)step;
    return process;
}

static void keep_process(void *context, struct process *process)
{
    (void)context, (void)process;
}

static void explain(struct diagnostics *messages, const struct process *stopped, enum stop stop,
                    struct text input)
{
    struct echo_host host = {{serve}, input};
    struct process *again = process_new(stopped->machine->program, &stopped->options, &host.host);
    if (stop == STOP_FAULT || stop == STOP_STEP_LIMIT || stop == STOP_LIMIT) {
        if (!explain_stop(messages, stopped, stop,
                          &(struct rerun){again, give_process, keep_process}))
            abort();
    }
    process_free(again);
}

static struct program *make_program(uint8_t choices, struct text bytes)
{
    struct program *program = program_new(&memory_maps[(choices & 3) % MAP_COUNT]);
    if (!program || !program_store(program, program->entry, bytes.data, bytes.size / 4 * 4) ||
        !program_store(program, program->map.gp, bytes.data, bytes.size) ||
        (choices & 4 && !store_handler(program, false)) || !program_finish(program))
        abort();
    program->delay_slots = choices & 8;
    program->writable_text = choices & 16;
    program->compiled = choices & 32;
    return program;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 1 || size > MAX_BYTES)
        return 0;
    struct text bytes = {(const char *)data + 1, size - 1};
    struct program *program = make_program(data[0], bytes);
    struct process_options options =
        data[0] & 64 ? process_options_mars() : process_options_native();
    options.most_work = 1 << 16;

    struct echo_host hosts[2] = {{{serve}, bytes}, {{serve}, bytes}};
    struct process *fast = process_new(program, &options, &hosts[0].host);
    struct process *slow = process_new(program, &options, &hosts[1].host);
    if (!fast || !slow)
        abort();
    struct diagnostics messages = {0};
    struct check_options harmless = {.enabled = EVERY_CHECK & ~(1U << CHECK_RETURN_ADDRESS)};
    struct checks *checks = checks_new(slow, &harmless, &messages);
    struct machine *a = fast->machine, *b = slow->machine;
    a->calls.kept = b->calls.kept = data[0] & 128;

    enum stop stop = process_run(fast, STEPS);
    if (!checks || stop != process_run(slow, STEPS) || a->now.steps != b->now.steps ||
        a->now.pc != b->now.pc || memcmp(a->reg, b->reg, REG_COUNT * sizeof *a->reg) != 0 ||
        calls_depth(&a->calls) != calls_depth(&b->calls) || hosts[0].digest != hosts[1].digest)
        abort();
    checks_finish(checks, stop);
    explain(&messages, slow, stop, bytes);
    checks_free(checks);
    diagnostics_free(&messages);
    process_free(fast);
    process_free(slow);
    program_free(program);
    return 0;
}
