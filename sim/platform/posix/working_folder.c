#include "platform/working_folder.h"

#include <stdlib.h>

char *working_folder(void)
{
    return realpath(".", NULL);
}
