#include "platform/pages.h"

const struct system_pages *const pages_of_system = NULL;
