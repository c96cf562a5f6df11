#include "grade/judging/referee.h"

#include "grade/common/words.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    PATIENCE_MS = 20000,
    MOST_JUDGE_STEPS = 1000000000,
    MOST_JUDGE_OUTPUT = 16 << 20,
    CHUNK_BYTES = 4096,
    CANNOT_RUN = 127,
};

static void become_judge(const struct names *words, const char *folder, int socket)
{
    char **arguments = calloc(words->count + 1, sizeof *arguments);
    if (arguments && dup2(socket, STDIN_FILENO) >= 0 && dup2(socket, STDOUT_FILENO) >= 0 &&
        (!*folder || chdir(folder) == 0)) {
        memcpy(arguments, words->items, words->count * sizeof *arguments);
        signal(SIGPIPE, SIG_DFL);
        execvp(arguments[0], arguments);
    }
    _exit(CANNOT_RUN);
}

const char *referee_start(struct referee *referee, const struct test *test, const char *folder)
{
    const struct judge *judge = test->judge;
    const struct settings limits = {.max_output = MOST_JUDGE_OUTPUT, .max_memory = UINT64_MAX};
    *referee = (struct referee){sandbox_make(test->files, &limits), .socket = -1};
    if (judge->program) {
        struct process_options options = process_options_native();
        options.arguments = judge->words.items;
        options.argument_count = judge->words.count;
        options.seeded = true;
        options.seed = test->settings.seed;
        referee->process = process_new(judge->program, &options, &referee->sandbox.host);
        if (!referee->process)
            return "does not fit in memory";
        referee->sandbox.machine = referee->process->machine;
        referee->sandbox.expected = true;
        return NULL;
    }
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return "cannot be started";
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    referee->socket = ends[0];
    referee->child = fork();
    if (referee->child == 0)
        become_judge(&judge->words, folder, ends[1]);
    close(ends[1]);
    return referee->child < 0 ? "cannot be started" : NULL;
}

static struct text unread(const struct referee *referee)
{
    return text_from(buffer_text(&referee->sandbox.output), referee->answered);
}

static const char *run_program(struct referee *referee, struct text message)
{
    buffer_add_text(&referee->sandbox.input, message);
    enum stop stop = process_run(referee->process, MOST_JUDGE_STEPS);
    if (text_has(unread(referee), "\n"))
        return NULL;
    referee->stalled = stop == STOP_INTERRUPTED || stop == STOP_STEP_LIMIT;
    if (stop == STOP_INTERRUPTED)
        return "asked for more without printing a whole line";
    if (stop == STOP_STEP_LIMIT)
        return "was still running after a billion instructions";
    if (stop == STOP_FAULT)
        return "faulted";
    return "ended without an answer";
}

/* Writes and reads at once, so that neither side can wait for the other for ever. */
static const char *run_command(struct referee *referee, struct text message)
{
    struct buffer *answers = &referee->sandbox.output;
    while (message.size > 0 || !text_has(unread(referee), "\n")) {
        struct pollfd wait = {referee->socket, (short)(POLLIN | (message.size > 0 ? POLLOUT : 0))};
        int ready = poll(&wait, 1, PATIENCE_MS);
        if (ready < 0 && errno == EINTR)
            continue;
        referee->stalled = ready <= 0;
        if (referee->stalled)
            return "did not answer within 20 seconds; does it flush its output?";
        if (wait.revents & POLLOUT) {
            ssize_t count = send(wait.fd, message.data, message.size, MSG_DONTWAIT | MSG_NOSIGNAL);
            if (count >= 0 || errno != EAGAIN) /* a judge that has decided need not read on */
                message = text_from(message, count < 0 ? message.size : (size_t)count);
            continue;
        }
        char chunk[CHUNK_BYTES];
        ssize_t count = read(wait.fd, chunk, sizeof chunk);
        if (count <= 0)
            return text_has(unread(referee), "\n") ? NULL
                                                   : "could not be run, or ended without an answer";
        buffer_add(answers, chunk, (size_t)count);
        if (answers->failed || answers->size > MOST_JUDGE_OUTPUT)
            return "printed too much";
    }
    return NULL;
}

const char *referee_ask(struct referee *referee, struct text message, struct text *answer)
{
    const char *problem =
        referee->process ? run_program(referee, message) : run_command(referee, message);
    struct text rest = unread(referee);
    *answer = text_split(&rest, '\n');
    referee->answered += answer->size + 1;
    answer->size -= text_ends_with_nocase(*answer, "\r");
    return problem;
}

void referee_stop(struct referee *referee)
{
    if (referee->child > 0) {
        kill(referee->child, SIGKILL);
        while (waitpid(referee->child, NULL, 0) < 0 && errno == EINTR) {
        }
    }
    if (referee->socket >= 0)
        close(referee->socket);
    process_free(referee->process);
    sandbox_free(&referee->sandbox);
}
