/* Records MIDI notes and pedal moves. One helper moves both tracks to larger blocks. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct event { unsigned tick, value; };
struct track { struct event *events; size_t used, room; };

__attribute__((noinline)) static void rehouse(struct track *track, size_t room) {
    struct event *larger = malloc(room * sizeof *larger);
    if (!larger) exit(1);
    if (track->used) memcpy(larger, track->events, track->used * sizeof *larger);
    free(track->events);
    track->events = larger;
    track->room = room;
}

static void note(struct track *track, struct event event) {
    if (track->used == track->room)
#ifdef FIXED
        rehouse(track, track->room ? 2 * track->room : 16);
#else
        rehouse(track, track->room + 16); // expect: linear-growth remedy=double|reserve severity=warning
#endif
    track->events[track->used++] = event;
}

static void pedal(struct track *track, struct event event) {
    if (track->used == track->room)
        rehouse(track, track->room ? 2 * track->room : 16); // never: linear-growth
    track->events[track->used++] = event;
}

int main(void) {
    struct track notes = {0}, pedals = {0};
    for (unsigned i = 0; i < 64000; i++) {
        note(&notes, (struct event){24 * i + 1, 21 + i * 31 % 88});
        if (i % 2) pedal(&pedals, (struct event){24 * i + 5, 1 + i % 127});
    }
    unsigned long sum = 0;
    for (size_t i = 0; i < notes.used; i++) sum += notes.events[i].value * pedals.events[i / 2].value;
    printf("%lu\n", sum);
    free(notes.events);
    free(pedals.events);
    return 0;
}
