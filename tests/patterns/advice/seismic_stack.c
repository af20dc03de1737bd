/* Splices packets onto one long seismogram, and keeps a short summary for each station. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
struct run { float *at; size_t used, room; };

static __attribute__((noinline)) void widen(struct run *run, size_t room) {
    float *next = malloc(room * sizeof *next);
    if (!next) abort();
    if (run->used) memcpy(next, run->at, run->used * sizeof *next);
    free(run->at);
    run->at = next;
    run->room = room;
}

int main(void) {
    static struct run stations[300];
    for (int s = 0; s < 300; s++) {
        widen(&stations[s], 600 + s * 7 % 200); // never: linear-growth
        while (stations[s].used < stations[s].room) { stations[s].at[stations[s].used] = s + 0.37f * stations[s].used; stations[s].used++; }
    }
    struct run trace = {0};
    for (int packet = 0; packet < 2040; packet++) {
#ifdef FIXED
        if (trace.used + 50 > trace.room) widen(&trace, 2 * trace.room + 50);
#else
        widen(&trace, trace.used + 50); // expect: linear-growth remedy=double|reserve severity=warning
#endif
        for (int k = 0; k < 50; k++) trace.at[trace.used++] = stations[packet % 300].at[k * 11] + packet;
    }
    double sum = 0;
    for (size_t i = 0; i < trace.used; i++) sum += trace.at[i];
    printf("%.0f\n", sum);
    free(trace.at);
    for (int s = 0; s < 300; s++) free(stations[s].at);
}
