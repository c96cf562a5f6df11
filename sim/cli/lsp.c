/* phobos lsp */
#include "protocol/lsp/lsp.h"

#include "cli/serve.h"

static int lsp_main(char **arguments)
{
    return serve_main(&lsp_command, arguments, lsp_new);
}

const struct command lsp_command = {
    .name = "lsp",
    .summary = "serve an editor with errors, fixes, completion and more",
    .usage = "[options]",
    .about = "Speaks the Language Server Protocol on standard input and output. An editor\n"
             "starts it. Settings such as delay_slots come from its initializationOptions,\n"
             "or from the section phobos.settings of its configuration.\n",
    .examples = "  phobos lsp\n",
    .main = lsp_main,
};
