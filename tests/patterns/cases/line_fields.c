/* Splits each line into copied fields, uses them and frees them. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    long total = 0;
    for (int i = 0; i < 8000; i++) {
        char line[200], *fields[12];
        snprintf(line, sizeof line, "%d a bb ccc %d dd e ff ggg %d", i, i * 7, i % 13);
        int n = 0;
        for (char *t = strtok(line, " "); t; t = strtok(NULL, " "))
            fields[n++] = strdup(t); // expect: temporaries
        for (int k = 0; k < n; k++) total += atol(fields[k]), free(fields[k]);
    }
    printf("%ld\n", total);
}
