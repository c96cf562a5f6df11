/* Traces a value that came back from memory to the store that put it there. */
#include "analysis/checks/state.h"

/* Finds what stored the word that `reg` was loaded from. False if it was not loaded, if nothing
 * stored that word, or if the word has changed since. */
static bool find_store(struct checks *checks, unsigned reg, struct store *store)
{
    struct movement load = checks->known.loaded[reg];
    uint32_t record = shadow_get(&checks->stores, load.address), word;
    if (load.pc != checks->known.writer[reg] || record >> SERVICE_BITS == 0 ||
        !machine_peek(checks->machine, load.address, &word, sizeof word) ||
        word != checks->machine->reg[reg])
        return false;
    *store = (struct store){address_of_place(checks, record >> SERVICE_BITS),
                            record % (1 << SERVICE_BITS)};
    return true;
}

void stores_note(struct checks *checks, struct message *message, unsigned reg)
{
    struct store store;
    if (find_store(checks, reg, &store))
        message_note_store(message, store, checks->known.loaded[reg].address);
}

bool stores_note_reload(struct checks *checks, struct message *message, unsigned reg,
                        struct movement save)
{
    const char *name = reg_name(reg);
    uint32_t load = checks->known.writer[reg];
    struct store store;
    if (!find_store(checks, reg, &store) || save.address != checks->known.loaded[reg].address ||
        save.pc == store.pc) {
        message_note_at(message, load, "this did not load the value that %s had at the call", name);
        stores_note(checks, message, reg);
        return false;
    }
    const struct syscall_info *service = syscall_find(store.service);
    message_note_at(message, store.pc, "%s overwrote the saved %s",
                    service ? service->name : "this store", name);
    message_note_at(message, save.pc, "%s was saved here, at %s", name,
                    message_name(message, save.address));
    message_note_at(message, load, "and loaded back here");
    return true;
}
