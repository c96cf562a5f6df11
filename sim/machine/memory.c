#include "machine/memory.h"

#include "support/bytes.h"

/* No access computes this tag, since bits 3 to 11 of a computed tag are clear. */
#define NO_TAG UINT32_MAX

struct saved_page {
    uint32_t address;
    struct page *page;
};

static const uint8_t zero_page[PAGE_BYTES];

static uint32_t page_start(uint32_t address)
{
    return address & -(uint32_t)PAGE_BYTES;
}

/* Where the page of `address` is kept. Its table must exist. */
static struct page **entry_of(const struct memory *memory, uint32_t address)
{
    return &memory
                ->tables[address >> (PAGE_BITS + TABLE_BITS)][(address >> PAGE_BITS) % TABLE_SIZE];
}

static const uint8_t *fresh_bytes(const struct memory *memory, uint32_t address)
{
    const struct fresh_pages *fresh = &memory->fresh;
    return address >= fresh->first && address < fresh->end ? fresh->bytes : zero_page;
}

const uint8_t *memory_page_bytes(const struct memory *memory, uint32_t address)
{
    const struct page *page = memory_page(memory, address);
    if (!page)
        return fresh_bytes(memory, address);
    return memory->window.bytes ? memory->window.bytes + page_start(address) : page->bytes;
}

static void release(struct memory *memory, struct page *page)
{
    if (--page->references == 0) {
        free(page);
        memory->page_count--;
    }
}

static void release_all(struct memory *memory)
{
    VEC_EACH(uint32_t, address, &memory->written) {
        struct page **entry = entry_of(memory, *address);
        release(memory, *entry);
        *entry = NULL;
    }
    memory->written.count = 0;
}

void memory_init(struct memory *memory)
{
    memory_forget_cached(memory);
}

void memory_free(struct memory *memory)
{
    release_all(memory);
    VEC_FREE(&memory->written);
    VEC_FREE(&memory->window.granted);
    for (size_t i = 0; i < TABLE_SIZE; i++) {
        if (memory->tables[i])
            free(memory->tables[i]);
    }
}

struct page *memory_own_page(struct memory *memory, uint32_t address)
{
    struct page ***table = &memory->tables[address >> (PAGE_BITS + TABLE_BITS)];
    if (!*table)
        *table = calloc(TABLE_SIZE, sizeof **table);
    if (!*table)
        return NULL;
    struct page **entry = entry_of(memory, address);
    struct page *shared = *entry;
    if (shared && shared->references == 1)
        return shared;

    struct page *page = shared ? malloc(sizeof *page) : calloc(1, sizeof *page);
    if (!page || (!shared && !VEC_PUSH(&memory->written, page_start(address)))) {
        free(page);
        return NULL;
    }
    if (shared) {
        memcpy(page->filled, shared->filled, sizeof page->filled);
        if (memory->window.bytes) /* the new page takes the old one's place there */
            memcpy(shared->bytes, memory_page_bytes(memory, address), PAGE_BYTES);
        else
            memcpy(page->bytes, shared->bytes, PAGE_BYTES);
        shared->references--;
    } else if (fresh_bytes(memory, address) != zero_page) {
        memcpy(memory_owned_bytes(memory, page, address), memory->fresh.bytes, PAGE_BYTES);
    }
    page->references = 1;
    memory->page_count++;
    size_t slot = (address >> PAGE_BITS) % CACHE_SIZE;
    memory->read_tag[slot] = memory->write_tag[slot] = NO_TAG;
    *entry = page;
    return page;
}

void memory_open_window(struct memory *memory, uint8_t *bytes, uint8_t *rights)
{
    VEC_EACH(const uint32_t, address, &memory->written)
        memcpy(bytes + *address, memory_page_bytes(memory, *address), PAGE_BYTES);
    memory->window = (struct memory_window){bytes, rights};
    memory_forget_cached(memory);
}

/* Without the memory to note it down, no right is given. */
static void grant(struct memory *memory, uint32_t start, enum page_right right)
{
    struct memory_window *window = &memory->window;
    uint32_t number = start / PAGE_BYTES;
    if (window->rights[number] == NO_RIGHT) {
        if (!VEC_PUSH(&window->granted, number))
            return;
        if (memory_page_bytes(memory, start) == memory->fresh.bytes)
            memcpy(window->bytes + start, memory->fresh.bytes, PAGE_BYTES);
    }
    window->rights[number] = (uint8_t)right;
}

void memory_cache_page(struct memory *memory, uint32_t address, bool writable)
{
    const struct page *page = memory_page(memory, address);
    uint32_t start = page_start(address);
    size_t slot = (address >> PAGE_BITS) % CACHE_SIZE;
    memory->read_tag[slot] = start;
    memory->write_tag[slot] = writable && page && page->references == 1 ? start : NO_TAG;
    memory->host_offset[slot] = (uintptr_t)memory_page_bytes(memory, address) - start;
    if (memory->window.bytes)
        grant(memory, start, memory->write_tag[slot] == start ? RIGHT_TO_WRITE : RIGHT_TO_READ);
}

void memory_forget_cached(struct memory *memory)
{
    memset(memory->read_tag, 0xff, sizeof memory->read_tag);
    memset(memory->write_tag, 0xff, sizeof memory->write_tag);
    VEC_EACH(const uint32_t, number, &memory->window.granted)
        memory->window.rights[*number] = NO_RIGHT;
    memory->window.granted.count = 0;
}

bool memory_take_image(struct memory *memory, struct memory_image *image)
{
    size_t count = memory->written.count;
    *image = (struct memory_image){malloc((count + 1) * sizeof *image->pages), 0};
    if (!image->pages)
        return false;
    VEC_EACH(uint32_t, address, &memory->written) {
        struct page *page = *entry_of(memory, *address);
        page->references++;
        image->pages[image->count++] = (struct saved_page){*address, page};
    }
    memset(memory->write_tag, 0xff, sizeof memory->write_tag);
    VEC_EACH(const uint32_t, number, &memory->window.granted)
        memory->window.rights[*number] = RIGHT_TO_READ;
    return true;
}

/* Both list their pages in the order first written, so one that has not changed has one index. */
static bool has_same_page(const struct memory *memory, const struct memory_image *image, size_t i)
{
    return i < image->count && i < memory->written.count &&
           *entry_of(memory, memory->written.items[i]) == image->pages[i].page;
}

/* Takes out of the window the pages that are not the image's, and puts the image's in. */
static void restore_window(struct memory *memory, const struct memory_image *image)
{
    uint8_t *window = memory->window.bytes;
    for (size_t i = 0; i < memory->written.count; i++) {
        uint32_t address = memory->written.items[i];
        if (!has_same_page(memory, image, i)) {
            memcpy((*entry_of(memory, address))->bytes, window + address, PAGE_BYTES);
            memset(window + address, 0, PAGE_BYTES);
        }
    }
    for (size_t i = 0; i < image->count; i++) {
        if (!has_same_page(memory, image, i))
            memcpy(window + image->pages[i].address, image->pages[i].page->bytes, PAGE_BYTES);
    }
}

/* Neither tables nor the list of pages ever shrink, so there is room for every page of an image. */
void memory_restore_image(struct memory *memory, const struct memory_image *image)
{
    if (memory->window.bytes)
        restore_window(memory, image);
    release_all(memory);
    for (size_t i = 0; i < image->count; i++) {
        struct saved_page saved = image->pages[i];
        saved.page->references++;
        *entry_of(memory, saved.address) = saved.page;
        memory->written.items[memory->written.count++] = saved.address;
    }
    memory_forget_cached(memory);
}

void memory_drop_image(struct memory *memory, struct memory_image *image)
{
    for (size_t i = 0; i < image->count; i++)
        release(memory, image->pages[i].page);
    free(image->pages);
    *image = (struct memory_image){0};
}

static void compare_page(const struct memory *memory, struct saved_page saved,
                         word_visitor *changed, void *context)
{
    if (saved.page == memory_page(memory, saved.address))
        return;
    const uint8_t *now = memory_page_bytes(memory, saved.address);
    const uint8_t *then = saved.page ? saved.page->bytes : fresh_bytes(memory, saved.address);
    for (uint32_t offset = 0; offset < PAGE_BYTES; offset += 4) {
        if (bytes_get(now + offset, 4) != bytes_get(then + offset, 4))
            changed(context, saved.address + offset, bytes_get(then + offset, 4));
    }
}

void memory_compare_image(const struct memory *memory, const struct memory_image *image,
                          word_visitor *changed, void *context)
{
    for (size_t i = 0; i < image->count; i++)
        compare_page(memory, image->pages[i], changed, context);

    /* Both list their pages in the order first written, so within one run the search is short. */
    size_t shared = 0;
    while (shared < image->count && shared < memory->written.count &&
           image->pages[shared].address == memory->written.items[shared])
        shared++;
    for (size_t i = shared; i < memory->written.count; i++) {
        uint32_t address = memory->written.items[i];
        size_t found = shared;
        while (found < image->count && image->pages[found].address != address)
            found++;
        if (found == image->count)
            compare_page(memory, (struct saved_page){address, NULL}, changed, context);
    }
}

size_t memory_image_bytes(const struct memory_image *image)
{
    return image->count * sizeof *image->pages;
}
