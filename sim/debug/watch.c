#include "debug/watch.h"

#include "system/syscalls.h"

static void on_access(struct observer *self, struct machine *machine, const struct access *access)
{
    struct watch *watch = (struct watch *)self;
    if (watch->seen || !(access->store ? watch->writes : watch->reads))
        return;
    struct place place = place_in_memory(watch->place.address, watch->place.type);
    uint32_t size = value_type_size(place.type);
    if (access->address > place.address)
        place.address += (access->address - place.address) / size * size;

    /* The store has been made, so take it back in a copy. */
    struct value before;
    place_read(machine, place, &before);
    for (uint32_t i = 0; i < access->size; i++) {
        uint32_t offset = access->address + i - place.address;
        if (offset < size)
            ((uint8_t *)&before.bits)[offset] = (uint8_t)(access->old_value >> 8 * i);
    }
    watch->sighting = (struct sighting){machine->now.pc, access->store, place, before};
    watch->seen = true;
    machine_request_stop(machine);
}

static bool names_any(const uint8_t regs[], size_t count, struct range watched)
{
    for (size_t i = 0; i < count; i++) {
        if (regs[i] != REG_ZERO && range_has(watched, regs[i]))
            return true;
    }
    return false;
}

static void before_insn(struct observer *self, struct machine *machine, const struct decoded *insn)
{
    struct watch *watch = (struct watch *)self;
    struct range watched = place_extent(watch->place);
    watch->will_read = names_any(insn->use.reads, insn->use.read_count, watched);
    watch->will_write =
        !(insn->flags & CONDITIONAL) && names_any(insn->use.writes, insn->use.write_count, watched);
    const struct syscall_info *service =
        insn->insn == INSN_SYSCALL ? syscall_find(machine->reg[REG_V0]) : NULL;
    if (service) {
        watch->will_read =
            watch->place.reg == REG_V0 || names_any(service->reads, MAX_SYSCALL_REGS, watched);
        watch->will_write = names_any(service->writes, MAX_SYSCALL_REGS, watched);
    }
    watch->sighting.pc = insn->address;
    place_read(machine, watch->place, &watch->sighting.before);
}

/* A change counts as a write whatever the tables say, as after movn or an exception. */
static void judge_register(struct watch *watch, struct machine *machine)
{
    struct value now;
    place_read(machine, watch->place, &now);
    bool wrote = watch->writes && (watch->will_write || now.bits != watch->sighting.before.bits);
    if (wrote || (watch->reads && watch->will_read)) {
        watch->sighting.wrote = wrote;
        watch->sighting.place = watch->place;
        watch->seen = true;
        machine_request_stop(machine);
    }
}

static void after_insn(struct observer *self, struct machine *machine, const struct decoded *insn)
{
    (void)insn;
    judge_register((struct watch *)self, machine);
}

static void on_exception(struct observer *self, struct machine *machine)
{
    struct watch *watch = (struct watch *)self;
    enum reg reg = watch->place.reg;
    if (reg < REG_VADDR)
        return;
    watch->will_write = reg != REG_VADDR;
    watch->will_read = false;
    watch->sighting.pc = machine->now.fault.pc;
    if (watch->will_write || machine->now.fault.trap != TRAP_INTERRUPT)
        judge_register(watch, machine);
}

struct watch watch_make(struct place place, bool reads, bool writes)
{
    struct watch watch = {.place = place, .reads = reads, .writes = writes};
    if (place.reg == REG_NONE)
        watch.observer = (struct observer){.access = on_access, .watched = place_extent(place)};
    else
        watch.observer = (struct observer){before_insn, after_insn, on_exception};
    return watch;
}

void watch_attach(struct watch *watch, struct machine *machine)
{
    machine_attach(machine, &watch->observer);
    if (!machine->resuming) {
        watch->seen = false; /* the run has left any syscall that set it off */
        return;
    }
    /* The syscall will not be announced again, and this watch may be newer than its start. */
    const struct decoded *insn = machine_fetch(machine, machine->now.pc);
    if (insn && watch->observer.before)
        before_insn(&watch->observer, machine, insn);
}

void watch_detach(struct watch *watch, struct machine *machine)
{
    machine_detach(machine, &watch->observer);
}

bool watch_take(struct watch *watch, const struct machine *machine, struct sighting *sighting)
{
    if (!watch->seen)
        return false;
    watch->seen = false;
    *sighting = watch->sighting;
    return place_read(machine, sighting->place, &sighting->after);
}
