/* cases/word_table.c with the advice applied: one character buffer and 32-bit offsets. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *letters;
static uint32_t *starts;
static size_t count, cap, used, room;

static void add_word(const char *w) {
    size_t size = strlen(w) + 1;
    if (count == cap) starts = realloc(starts, (cap = cap ? cap * 2 : 16) * sizeof *starts);
    if (used + size > room) letters = realloc(letters, room = (used + size) * 3 / 2);
    if (!starts || !letters) exit(1);
    memcpy(letters + used, w, size);
    starts[count++] = used;
    used += size;
}

int main(void) {
    unsigned s = 1;
    for (int i = 0; i < 80000; i++) {
        char w[32] = {0};
        int len = 3 + i % 27;
        for (int k = 0; k < len; k++) w[k] = 'a' + ((s = s * 1664525 + 1013904223) >> 16) % 26;
        add_word(w);
    }
    int palindromes = 0;
    for (size_t i = 0; i < count; i++) {
        const char *word = letters + starts[i];
        size_t n = strlen(word), k = 0;
        while (k < n / 2 && word[k] == word[n - 1 - k]) k++;
        palindromes += k == n / 2;
    }
    printf("%zu words, %d palindromes\n", count, palindromes);
    return 0;
}
