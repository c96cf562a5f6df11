/* phobos dap */
#include "protocol/dap/dap.h"
#include "cli/serve.h"

static int dap_main(char **arguments)
{
    return serve_main(&dap_command, arguments, dap_new);
}

const struct command dap_command = {
    .name = "dap",
    .summary = "be an editor's debugger",
    .usage = "",
    .about = "Speaks the Debug Adapter Protocol on standard input and output, for an editor\n"
             "to start. A launch takes `program` (a file or a folder), `args`, `cwd`,\n"
             "`stopOnEntry` and any setting of `phobos run`, such as \"check\": true.\n",
    .examples = "  phobos dap\n",
    .main = dap_main,
};
