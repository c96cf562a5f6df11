/* What the program asks of Node beyond WASI. ide/node/imports.ts answers. Where a function has a
 * namesake in one of this layer's headers, the contract is that one's. */
#ifndef PHOBOS_PLATFORM_NODE_IMPORTS_H
#define PHOBOS_PLATFORM_NODE_IMPORTS_H

#include "support/buffer.h"

#include <stdint.h>

#ifdef __wasm__
#define NODE_IMPORT(name) __attribute__((import_module("phobos"), import_name(#name))) name
#define NODE_EXPORT(name) __attribute__((export_name(#name)))
#else /* for the linter and the tests of headers */
#define NODE_IMPORT(name) name
#define NODE_EXPORT(name)
#endif

int NODE_IMPORT(node_process_id)(void);
int NODE_IMPORT(node_processors)(void);
bool NODE_IMPORT(node_is_on_windows)(void);
bool NODE_IMPORT(node_disks_ignore_case)(void);
void NODE_IMPORT(node_path_argument)(const char *typed, struct buffer *out);

void NODE_IMPORT(node_catch_signals)(void);
void NODE_IMPORT(node_hold_signals)(bool held);
int NODE_IMPORT(node_pending_signal)(void);
void NODE_IMPORT(node_clear_signal)(void);

void NODE_IMPORT(node_take_keys)(bool echoes);
void NODE_IMPORT(node_give_back_keys)(void);
bool NODE_IMPORT(node_holds_key_signal)(void);
void NODE_IMPORT(node_drop_typed)(void);
bool NODE_IMPORT(node_echoes)(void);
void NODE_IMPORT(node_terminal_size)(int *columns, int *rows);

/* These return 0 or an errno. */
int NODE_IMPORT(node_check_permission)(const char *path, int permission);
int NODE_IMPORT(node_copy_permissions)(const char *path, int descriptor);
int NODE_IMPORT(node_real_path)(const char *path, struct buffer *out);
int NODE_IMPORT(node_open_temporary)(int *descriptor);

bool NODE_IMPORT(node_process_is_alive)(int id);

/* A child is known by its socket, which both return. The copy is a thread with a copy of the
 * memory, which calls the export child_enter. */
int NODE_IMPORT(node_start_copy)(bool (*work)(void *context, int socket), void *context);
int NODE_IMPORT(node_start_command)(const char *const words[], size_t count, const char *folder);

/* Waits for a child to end, or with `kill` ends it, and closes its socket. Says if it succeeded. */
bool NODE_IMPORT(node_end_child)(int socket, bool kill);
void NODE_IMPORT(node_set_watchdog)(unsigned seconds);

bool NODE_IMPORT(node_has_zone)(const char *name);
int NODE_IMPORT(node_zone_offset)(const char *name, double moment, bool *is_daylight);

#endif
