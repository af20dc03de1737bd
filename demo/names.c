/* 100,000 readings, each from one of four stations. */
#include "demo.h"

enum { READING_COUNT = 100000, STATION_COUNT = 4 };

static const char *const stations[STATION_COUNT] = {"north ridge", "harbour", "old town",
                                                    "airfield"};

static const char *station_of(int reading) { return stations[reading * 7 % 11 % STATION_COUNT]; }

static uint64_t sum_initials(char *const *names) {
    uint64_t checksum = 0;
    for (int reading = 0; reading < READING_COUNT; reading++)
        checksum = checksum_add(checksum, names[reading][0]);
    return checksum;
}

/* Each reading has a copy of its station's name. */
static uint64_t copied(void) {
    static char *names[READING_COUNT];
    for (int reading = 0; reading < READING_COUNT; reading++)
        names[reading] = block_or_exit(strdup(station_of(reading)));
    uint64_t checksum = sum_initials(names);
    for (int reading = 0; reading < READING_COUNT; reading++) free(names[reading]);
    return checksum;
}

static char *intern(char **known, const char *name) {
    while (*known && strcmp(*known, name) != 0) known++;
    if (!*known) *known = block_or_exit(strdup(name));
    return *known;
}

/* The cure: one copy of each name, which the readings share. */
static uint64_t interned(void) {
    static char *names[READING_COUNT], *known[STATION_COUNT];
    for (int reading = 0; reading < READING_COUNT; reading++)
        names[reading] = intern(known, station_of(reading));
    uint64_t checksum = sum_initials(names);
    for (int station = 0; station < STATION_COUNT; station++) free(known[station]);
    return checksum;
}

int main(int argc, char **argv) {
    if (variant_is(argc, argv, "copied")) return print_checksum(copied());
    if (variant_is(argc, argv, "interned")) return print_checksum(interned());
    return print_usage("names copied|interned");
}
