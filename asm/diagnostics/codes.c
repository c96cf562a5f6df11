#include "diagnostics/codes.h"

const struct code_info code_infos[CODE_COUNT] = {
#define CODE(id, ...) [CODE_##id] = {__VA_ARGS__},
#include "diagnostics/assembly_codes.def"
#include "diagnostics/run_codes.def"
#undef CODE
};

enum code code_find(struct text name)
{
    enum code code = 0;
    while (code < CODE_COUNT && !text_is(name, code_infos[code].name))
        code++;
    return code;
}
