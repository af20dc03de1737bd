/* Each piece is appended by allocate, copy, free. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *concat(char *text, const char *piece) {
    size_t length = text ? strlen(text) : 0;
    char *longer = malloc(length + strlen(piece) + 1); // expect: linear-growth severity=warning
    if (!longer) exit(1);
    if (text) memcpy(longer, text, length);
    strcpy(longer + length, piece);
    free(text);
    return longer;
}

int main(void) {
    char *path = NULL, piece[32];
    for (int i = 0; i < 6000; i++) {
        snprintf(piece, sizeof piece, "L%d,%d ", i, i * i % 480);
        path = concat(path, piece);
    }
    printf("%zu\n", strlen(path));
}
