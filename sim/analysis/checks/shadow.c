#include "analysis/checks/shadow.h"

#include "support/bytes.h"

static bool has_tags(const struct shadow *shadow, uint32_t address)
{
    enum region region = memory_map_region(shadow->map, address);
    return region == REGION_DATA || region == REGION_STACK || region == REGION_KERNEL_DATA;
}

static uint32_t get_word(const struct shadow *shadow, uint32_t address)
{
    const struct page *page = memory_page(&shadow->memory, address);
    return page ? bytes_get(page->bytes + address % PAGE_BYTES, 4) : 0;
}

static void set_word(struct shadow *shadow, uint32_t address, uint32_t word)
{
    struct page *page = memory_own_page(&shadow->memory, address);
    if (page)
        bytes_put(page->bytes + address % PAGE_BYTES, 4, word);
    else
        shadow->failed = true;
}

uint32_t shadow_get_uncached(struct shadow *shadow, uint32_t address)
{
    if (!has_tags(shadow, address))
        return 0;
    memory_cache_page(&shadow->memory, address, true);
    return get_word(shadow, address);
}

void shadow_set_uncached(struct shadow *shadow, uint32_t address, uint32_t tag)
{
    if (!has_tags(shadow, address))
        return;
    set_word(shadow, address, tag);
    memory_cache_page(&shadow->memory, address, true);
}

static NEVER_INLINE void replace_singly(struct shadow *shadow, uint32_t address, uint32_t size,
                                        uint32_t tag)
{
    for (uint32_t offset = 0; offset < size; offset += 4) {
        if (shadow_get(shadow, address + offset))
            shadow_set(shadow, address + offset, tag);
    }
}

void shadow_replace(struct shadow *shadow, uint32_t address, uint32_t size, uint32_t tag)
{
    uint8_t *bytes;
    if (address % PAGE_BYTES + size > PAGE_BYTES ||
        !memory_find_direct(&shadow->memory, address, 4, true, &bytes)) {
        replace_singly(shadow, address, size, tag);
        return;
    }
    for (const uint8_t *end = bytes + size; bytes < end; bytes += 4) {
        if (bytes_get(bytes, 4))
            bytes_put(bytes, 4, tag);
    }
}

bool shadow_mark(struct shadow *shadow, uint32_t pc, uint32_t marks)
{
    /* In the detail they do no harm to a program that runs its data, since they are taken
     * for a place only where a syscall is found. */
    uint32_t word = get_word(shadow, pc), bits = marks << DETAIL_SHIFT;
    if (has_tags(shadow, pc) && tag_kind(word) != TAG_NUMBER)
        word = PLAIN_TAG;
    if ((word & bits) == bits)
        return true;
    set_word(shadow, pc, word | bits);
    return false;
}
