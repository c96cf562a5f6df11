#include "cli/check_settings.h"

#define CHECK_NAMES                                                                   \
    "uninit-register, uninit-memory, saved-register, stack-pointer, return-address, " \
    "stale-register, overrun, fall-through, divide-by-zero, missing-conversion, "     \
    "wrong-service and failed-open"

static const char *take_checks(void *set, char **values)
{
    for (const char *names = values[0];; names++) {
        struct text name = {names, strcspn(names, ",")};
        enum check check = check_find(text_trim(name));
        if (check == CHECK_COUNT)
            return "one or more of " CHECK_NAMES;
        *(unsigned *)set |= 1U << check;
        names += name.size;
        if (!*names)
            return NULL;
    }
}

void check_add_options(struct option_list *list, struct check_settings *settings)
{
    const struct option options[] = {
        {"--check", NULL, take_flag, &settings->all,
         "warn of mistakes that MARS lets pass: " CHECK_NAMES},
        {"--check-only", "LIST", take_checks, &settings->only,
         "make only these checks, named with commas between"},
        {"--check-except", "LIST", take_checks, &settings->except, "make every check but these"},
        {"--check-fatal", NULL, take_flag, &settings->fatal,
         "check, and end the run at the first finding"},
        {"--check-strict", NULL, take_flag, &settings->strict,
         "check, and count a temporary register as stale even after a call that left it alone"},
    };
    options_add(list, "Checking", options, COUNT_OF(options));
}

struct check_options check_choose(const struct check_settings *settings)
{
    bool all = settings->all || settings->fatal || settings->strict || settings->except;
    unsigned chosen = settings->only ? settings->only : all ? EVERY_CHECK : 0;
    return (struct check_options){.enabled = chosen & ~settings->except,
                                  .fatal = settings->fatal ? EVERY_CHECK : 0,
                                  .strict = settings->strict};
}
