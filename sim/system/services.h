/* What the files that serve syscalls share. Every function returns STOP_NONE or why it could not
 * finish, which its caller passes on. */
#ifndef PHOBOS_SYSTEM_SERVICES_H
#define PHOBOS_SYSTEM_SERVICES_H

#include "system/guest_text.h"
#include "system/process.h"
#include "system/syscalls.h"

/* A row of the list without its function fails the link. */
#define SYSCALL(number, name, ...) enum stop serve_##name(struct process *process);
#include "system/syscalls.def"
#undef SYSCALL

/* Serves the syscall whose number is in $v0. */
enum stop syscall_serve(struct process *process);

/* Gives a new process its arguments. False if they do not fit, or when out of memory. */
bool arguments_push(struct process *process);

/* A machine's `fault` callback, for a process in a dialect whose exceptions are not MARS's. */
enum stop exceptions_hear(void *context);

static inline const struct dialect *dialect_of(const struct process *process)
{
    return process->machine->program->dialect;
}

static inline uint32_t argument(const struct process *process, enum reg reg)
{
    return process->machine->reg[reg];
}

static inline enum stop give(struct process *process, enum reg reg, uint32_t value)
{
    process->machine->reg[reg] = value;
    return STOP_NONE;
}

/* The double in $f12, and a double for $f0. */
double double_argument(const struct process *process);
enum stop give_double(struct process *process, double value);

/* Gives a single or a double in $f0. */
enum stop give_real(struct process *process, double value, bool single);

/* Raises TRAP_SYSCALL with a reason. */
enum stop service_fail(struct process *process, enum failure_kind kind, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Empties the scratch text and returns it. */
struct buffer *scratch_text(struct process *process);

/* Appends guest text as the console and the names of files have it. */
void guest_text_for_world(const struct process *process, struct buffer *out, struct text bytes);

/* Guest memory, a byte at a time as the program would access it. After a fault, what came before it
 * has been done. */
enum stop guest_read_string(struct process *process, uint32_t address, struct buffer *out);
enum stop guest_read(struct process *process, uint32_t address, size_t size, struct buffer *out);
enum stop guest_write(struct process *process, uint32_t address, struct text bytes);

/* Stores as much of `line` as fits in `size` bytes, then a newline if that fits too, and a NUL. */
enum stop guest_write_line(struct process *process, uint32_t address, int32_t size,
                           struct text line);

/* Prints guest text. */
enum stop console_print(struct process *process, struct text text);

/* Prints the bytes that console_print held back in case a UTF-8 character followed. */
enum stop console_finish_character(struct process *process);

/* Reads into the process's reply, which is left empty at the end of input. */
enum stop console_read(struct process *process, enum request_kind kind, size_t most);

/* How many bytes at the start of a line of input are a byte order mark. */
size_t console_mark_size(const struct process *process, struct text line);

/* Each gives the program the number that `text` is, or is false. The phrases say what they take. */
bool accept_int(struct process *process, struct text text);
bool accept_float(struct process *process, struct text text);
bool accept_double(struct process *process, struct text text);
#define WANTED_INT "a whole number that fits in 32 bits"
#define WANTED_REAL "a number, such as 2.5"

/* Says on the error stream that what was typed will not do. */
enum stop console_ask_again(struct process *process, const char *wanted);

/* The services that read, in one style of input. */
struct readers {
    enum stop (*read_int)(struct process *process);
    enum stop (*read_real)(struct process *process, bool single);
    enum stop (*read_string)(struct process *process);
    enum stop (*read_char)(struct process *process);
};
extern const struct readers c_line_readers, word_readers;

/* Reads a line and gives it without its ending, valid until the next request. At the end of input
 * it is a failure, unless there is an `ended` to set. */
enum stop console_read_line(struct process *process, struct text *line, bool *ended);

#endif
