/* Carries tags through a syscall: the registers that it reads, the bytes that it reaches through
 * them, and its results. */
#include "analysis/checks/state.h"

/* A character is the low byte. Any number will do for a random stream, and many programs do not
 * choose one. */
static bool matters(uint32_t service, unsigned reg, uint32_t tag)
{
    if (service == SYSCALL_print_char)
        return tag & tag_bytes(0, 1);
    return reg != REG_A0 || service < SYSCALL_set_seed || service > SYSCALL_random_double;
}

/* The tag of the argument that `address` was reached from: the closest one below it. */
static uint32_t pointer_behind(const struct checks *checks, uint32_t address)
{
    const struct syscall_info *info = syscall_find(checks->known.service.number);
    const uint32_t *value = checks->machine->reg;
    unsigned best = info->reads[0];
    for (size_t i = 1; i < MAX_SYSCALL_REGS && info->reads[i] != REG_ZERO; i++) {
        if (address - value[info->reads[i]] < address - value[best])
            best = info->reads[i];
    }
    return checks->known.tag[best];
}

static void on_access(struct observer *self, struct machine *machine, const struct access *access)
{
    struct checks *checks = (struct checks *)self;
    if (machine->now.pc != checks->known.service.pc)
        return; /* the syscall failed, and this is the handler */
    uint32_t pointer = pointer_behind(checks, access->address);
    bool outside = objects_overrun(&checks->objects, pointer, access->address, access->size);
    if (outside)
        checks_report_overrun(checks, pointer, access);
    if (access->store) {
        follow_store(checks, access->address, access->size, PLAIN_TAG);
        remember_store(checks, access->address, checks->known.service.number);
        return;
    }
    uint32_t tag = follow_load(checks, machine->now.pc, access->address, access->size);
    if (tag_is_bad(tag) && !outside)
        checks_report_bad_byte(checks, access->address, tag);
}

static void require(struct checks *checks, unsigned reg)
{
    if (tag_is_bad(checks->known.tag[reg])) {
        checks_report_bad_register(checks, reg);
        checks->known.tag[reg] = PLAIN_TAG;
    }
}

void arguments_check(struct checks *checks, const struct decoded *syscall)
{
    const uint32_t *value = checks->machine->reg;
    struct service_call before = checks->known.service;
    checks->known.service =
        (struct service_call){syscall->address, value[REG_V0], value[REG_A0], value[REG_F12]};
    require(checks, REG_V0);
    const struct syscall_info *info = syscall_find(value[REG_V0]);
    if (!info)
        return;
    services_check(checks, info, before);
    for (size_t i = 0; i < MAX_SYSCALL_REGS; i++) {
        if (matters(value[REG_V0], info->reads[i], checks->known.tag[info->reads[i]]))
            require(checks, info->reads[i]);
    }
    /* The old values must be noted now, but the pointers' tags are still needed. */
    for (size_t i = 0; i < MAX_SYSCALL_REGS && info->writes[i] != REG_ZERO; i++)
        write_register(checks, syscall, info->writes[i], checks->known.tag[info->writes[i]]);
    checks->observer.access = on_access;
    checks->observer.after = follow_after;
}

void arguments_finish(struct checks *checks)
{
    struct service_call call = checks->known.service;
    const struct syscall_info *info = syscall_find(call.number);
    for (size_t i = 0; info && i < MAX_SYSCALL_REGS; i++)
        checks->known.tag[info->writes[i]] = PLAIN_TAG;
    if (info)
        services_finish(checks, info);
    if (call.number == SYSCALL_sbrk)
        checks->known.tag[REG_V0] =
            objects_add_block(&checks->objects, checks->machine->reg[REG_V0], call.a0, call.pc);
}
