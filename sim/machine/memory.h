/* Guest memory as pages, made when first written and shared with snapshots until written again,
 * and the translation cache through which loads and stores reach them. It knows nothing of which
 * addresses a program may use; see access.c. */
#ifndef PHOBOS_MACHINE_MEMORY_H
#define PHOBOS_MACHINE_MEMORY_H

#include "support/compiler.h"
#include "support/vec.h"

enum {
    PAGE_BITS = 12,
    PAGE_BYTES = 1 << PAGE_BITS,
    TABLE_BITS = 10,
    TABLE_SIZE = 1 << TABLE_BITS,
    CACHE_SIZE = 1024,
    WINDOW_PAGES = 1 << (32 - PAGE_BITS),
};

/* What compiled code may do to a page by itself. Each includes those before it. */
enum page_right {
    NO_RIGHT,
    RIGHT_TO_READ,
    RIGHT_TO_WRITE,
};

struct page {
    uint8_t bytes[PAGE_BYTES];          /* stale while the page is in a window */
    uint8_t filled[PAGE_BYTES / 4 / 8]; /* in text, a bit for each word that is not empty */
    uint32_t references;
};

struct memory {
    /* The translation cache. A tag is a page's address if that page may be accessed directly. */
    uint32_t read_tag[CACHE_SIZE], write_tag[CACHE_SIZE];
    uintptr_t host_offset[CACHE_SIZE]; /* host address minus guest address */

    struct page **tables[TABLE_SIZE];
    VEC(uint32_t) written; /* the address of every page */
    size_t page_count;     /* those of images included */

    /* A page from `first` up to `end` starts as a copy of `bytes`, and any other as zeros. */
    struct fresh_pages {
        uint32_t first, end;
        const uint8_t *bytes;
    } fresh;

    /* Once the JIT has opened one, the memory's present pages lie side by side in its `bytes`, each
     * at its address. The rest of those is zero, but for fresh pages that have been given a right.
     */
    struct memory_window {
        uint8_t *bytes;
        uint8_t *rights;       /* enum page_right, for each page */
        VEC(uint32_t) granted; /* the numbers of the pages that have one */
    } window;
};

/* The pages of a memory at one moment. */
struct memory_image {
    struct saved_page *pages;
    size_t count;
};

/* Readies a zeroed memory. */
void memory_init(struct memory *memory);
void memory_free(struct memory *memory);

/* The page that holds `address`; NULL if it has never been written. */
static inline const struct page *memory_page(const struct memory *memory, uint32_t address)
{
    struct page **table = memory->tables[address >> (PAGE_BITS + TABLE_BITS)];
    return table ? table[(address >> PAGE_BITS) % TABLE_SIZE] : NULL;
}

/* The bytes of that page, written or not. */
const uint8_t *memory_page_bytes(const struct memory *memory, uint32_t address);

/* The page that holds `address`, ready to be changed; NULL when out of memory. */
struct page *memory_own_page(struct memory *memory, uint32_t address);

/* The bytes of a page that has just been owned. */
static inline uint8_t *memory_owned_bytes(struct memory *memory, struct page *page,
                                          uint32_t address)
{
    uint8_t *window = memory->window.bytes;
    return window ? window + (address & -(uint32_t)PAGE_BYTES) : page->bytes;
}

/* Moves the pages into a window. Both parts are zeroed, and borrowed until memory_free. */
void memory_open_window(struct memory *memory, uint8_t *bytes, uint8_t *rights);

/* Lets memory_find_direct, and compiled code, find the page of `address`: for reading, and for
 * writing too if the page is `writable`, exists and is not shared. */
void memory_cache_page(struct memory *memory, uint32_t address, bool writable);

/* Empties the translation cache, and takes away all rights. */
void memory_forget_cached(struct memory *memory);

/* Finds the host bytes for an access of 1, 2, 4 or 8 bytes. False if the page is not cached or the
 * address is misaligned; one comparison tests both. */
static ALWAYS_INLINE bool memory_find_direct(const struct memory *memory, uint32_t address,
                                             uint32_t size, bool write, uint8_t **bytes)
{
    size_t slot = (address >> PAGE_BITS) % CACHE_SIZE;
    uint32_t tag = write ? memory->write_tag[slot] : memory->read_tag[slot];
    if (UNLIKELY(tag != (address & (-(uint32_t)PAGE_BYTES | (size - 1)))))
        return false;
    *bytes = (uint8_t *)(memory->host_offset[slot] + address);
    return true;
}

/* An image belongs to the memory that it was taken from, and must be dropped before that is freed.
 * Taking one is false when out of memory. */
bool memory_take_image(struct memory *memory, struct memory_image *image);
void memory_restore_image(struct memory *memory, const struct memory_image *image);
void memory_drop_image(struct memory *memory, struct memory_image *image);

typedef void word_visitor(void *context, uint32_t address, uint32_t word);

/* Calls `changed` with each word of `image` that the memory does not hold now. */
void memory_compare_image(const struct memory *memory, const struct memory_image *image,
                          word_visitor *changed, void *context);

/* The host memory that an image takes beside its pages. */
size_t memory_image_bytes(const struct memory_image *image);

#endif
