/* The boundary between engine.wasm and the TypeScript in ide/engine, whose module.ts repeats these
 * declarations. Bytes cross it in buffers, in both directions.
 *
 * An instance of the module holds one server and is thrown away with it, so nothing is freed. */
#ifndef PHOBOS_WASM_BOUNDARY_H
#define PHOBOS_WASM_BOUNDARY_H

#include "protocol/server.h"

#define IMPORT(name) __attribute__((import_module("phobos"), import_name(#name))) import_##name
#define EXPORT(name) __attribute__((export_name(#name))) export_##name

/* Only stored files can be read or written, since a pipe or a device could make the server wait.
 * Sizes and times are doubles, as JavaScript's numbers are. */

/* Appends at most `most` bytes, from `offset` on. */
enum read_status IMPORT(read)(const char *path, double offset, double most, struct buffer *out);

/* As a file reader's `list`. */
enum read_status IMPORT(list)(const char *folder, struct buffer *names);

/* Makes the file if need be, and puts the bytes at its end or in place of what it held. */
enum read_status IMPORT(write)(const char *path, const char *bytes, size_t size, bool append);

double IMPORT(clock)(void); /* milliseconds since 1970 */
double IMPORT(entropy)(void);

/* Those that return a pointer give NULL when out of memory. */

struct buffer *EXPORT(buffer_new)(void);
char *EXPORT(buffer_extend)(struct buffer *buffer, size_t size);
const char *EXPORT(buffer_data)(const struct buffer *buffer);
size_t EXPORT(buffer_size)(const struct buffer *buffer);
void EXPORT(buffer_clear)(struct buffer *buffer);

/* `folder` is spelt as the client would spell it. */
struct server *EXPORT(lsp_new)(const struct buffer *folder, bool windows);
struct server *EXPORT(dap_new)(const struct buffer *folder, bool windows);

void EXPORT(server_receive)(struct server *server, const struct buffer *message);
int EXPORT(server_work)(struct server *server);
struct buffer *EXPORT(server_outbox)(struct server *server);
struct buffer *EXPORT(server_attachments)(struct server *server);
bool EXPORT(server_has_ended)(const struct server *server);

/* A JSON Schema for each setting, in an object by name. */
struct buffer *EXPORT(settings_schemas)(void);

/* What the imports make of the computer. */
extern const struct file_reader imported_reader;
enum stop imported_world_serve(struct host *self, const struct request *request,
                               struct reply *reply);

#endif
