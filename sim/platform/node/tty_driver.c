#include "platform/tty_driver.h"

#include "platform/node/imports.h"

void tty_take_keys(bool echoes)
{
    node_take_keys(echoes);
}

void tty_give_back_keys(void)
{
    node_give_back_keys();
}

bool tty_holds_signal(void)
{
    return node_holds_key_signal();
}

void tty_drop_typed(void)
{
    node_drop_typed();
}

bool tty_echoes(void)
{
    return node_echoes();
}

struct tty_size tty_size(void)
{
    struct tty_size size;
    node_terminal_size(&size.columns, &size.rows);
    return size;
}
