#include "session/escape.h"

enum {
    NUMBER_LIMIT = 4096
};

enum escape_role escape_parse(struct escape_parser *parser, uint32_t code)
{
    size_t *number = &parser->numbers[parser->number_index];
    if (parser->state == ESCAPE_OUTSIDE) {
        if (code != '\033')
            return ESCAPE_TEXT;
        *parser = (struct escape_parser){ESCAPE_BEGUN};
    } else if (parser->state == ESCAPE_BEGUN) {
        parser->state = code == '[' ? ESCAPE_IN_SEQUENCE : ESCAPE_OUTSIDE;
    } else if (code < ' ' || code >= '@') {
        parser->state = ESCAPE_OUTSIDE;
        return ESCAPE_COMMAND;
    } else if (code == ';') {
        parser->number_index = 1;
    } else if (code >= '0' && code <= '9' && *number < NUMBER_LIMIT / 10) {
        *number = *number * 10 + code - '0';
    }
    return ESCAPE_PART;
}
