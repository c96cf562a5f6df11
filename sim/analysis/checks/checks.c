#include "analysis/checks/checks.h"

struct checks {
    struct observer observer;
    struct machine *machine;
    struct check_options options;
    struct diagnostics *findings;
    uint32_t last_pc;
};

enum code check_code(enum check check)
{
    return (enum code)(CODE_UNINIT_REGISTER + check);
}

enum check check_find(struct text name)
{
    enum check check = 0;
    while (check < CHECK_COUNT && !text_is(name, code_infos[check_code(check)].name))
        check++;
    return check;
}

static void before(struct observer *self, struct machine *machine, const struct decoded *insn)
{
    (void)machine;
    ((struct checks *)self)->last_pc = insn->address;
}

struct checks *checks_new(struct process *process, const struct check_options *options,
                          struct diagnostics *findings)
{
    struct checks *checks = calloc(1, sizeof *checks);
    if (!checks)
        return NULL;
    *checks = (struct checks){{.before = before}, process->machine, *options, findings};
    machine_attach(process->machine, &checks->observer);
    return checks;
}

void checks_free(struct checks *checks)
{
    if (checks)
        machine_detach(checks->machine, &checks->observer);
    free(checks);
}

void checks_finish(struct checks *checks, enum stop stop)
{
    if (stop == STOP_END_OF_CODE && checks->options.enabled & 1U << CHECK_FALL_THROUGH)
        diagnostics_add(checks->findings, SEVERITY_WARNING, CODE_FALL_THROUGH,
                        program_span_at(checks->machine->program, checks->last_pc),
                        "the program runs off the end of its code");
}

void checks_assume_set(struct checks *checks, enum reg reg)
{
    (void)checks, (void)reg;
}

void checks_assume_written(struct checks *checks, uint32_t address, uint32_t size)
{
    (void)checks, (void)address, (void)size;
}

void checks_assume_call(struct checks *checks)
{
    (void)checks;
}
