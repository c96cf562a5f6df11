#include "system/host.h"

size_t host_input_size(const struct request *request, struct text available, bool ended)
{
    size_t most = available.size < request->amount ? available.size : request->amount;
    if (request->kind != HOST_READ_LINE)
        return most;
    for (size_t i = 0; i < most; i++) {
        if (available.data[i] == '\n' || available.data[i] == '\r')
            return i + 1;
    }
    return ended || most == request->amount ? most : 0;
}

void host_read_from(struct text input, const struct request *request, struct reply *reply)
{
    if (request->offset >= input.size)
        return;
    struct text rest = {input.data + request->offset, input.size - (size_t)request->offset};
    buffer_add(&reply->bytes, rest.data, host_input_size(request, rest, true));
}
