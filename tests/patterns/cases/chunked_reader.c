/* Reads a stream into a buffer that gains 4 KiB at a time, by hand. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    char *data = NULL;
    size_t length = 0;
    for (int i = 0; i < 600; i++) {
        char *larger = malloc(length + 4096); // expect: linear-growth severity=warning
        if (data) memcpy(larger, data, length);
        free(data);
        data = larger;
        memset(data + length, i, 4096);
        length += 4096;
    }
    printf("%d\n", data[length / 3]);
    free(data);
}
