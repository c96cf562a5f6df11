/* Which service a piece of code asks for, judged without running it. */
#ifndef PHOBOS_PROTOCOL_LSP_SERVICES_H
#define PHOBOS_PROTOCOL_LSP_SERVICES_H

#include "program/program.h"
#include "protocol/lsp/cursor.h"

struct lsp_service {
    uint32_t number; /* of a service that exists, or 0 */
    bool certain;    /* the number and its syscall lie in one straight run */
};

/* That of the word at `address`, if it is a syscall or puts a service's number in $v0. */
struct lsp_service lsp_service_at(const struct program *program, uint32_t address);

/* Whether the cursor is at the constant of an instruction that puts one in $v0. */
bool lsp_cursor_chooses_service(const struct lsp_cursor *cursor);

#endif
