/* Stands in for libFuzzer in an ordinary build: gives a target each file named, once. */
#include "platform/disk.h"

#include <stdio.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        struct buffer input = {0};
        enum read_status status = disk_reader.read(NULL, argv[i], SIZE_MAX / 2, &input);
        printf("%s\n", argv[i]);
        fflush(stdout);
        if (status == READ_OK)
            LLVMFuzzerTestOneInput((const uint8_t *)buffer_string(&input), input.size);
        buffer_free(&input);
        if (status != READ_OK)
            return 1;
    }
    return 0;
}
