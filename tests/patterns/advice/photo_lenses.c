/* Notes the lens of each photograph in a library, using a bundled string kit. */
#include "external/strkit/strkit.h"
#include <stdio.h>

enum { PHOTOS = 150000, LENSES = 5 };
static const char *const lenses[LENSES] = {
    "Ultra-wide zoom 14-24mm f/2.8 aspherical ED", "Standard zoom 24-70mm f/2.8 stabilised mark II",
    "Telephoto zoom 70-200mm f/4 stabilised fluorite", "Macro prime 105mm f/2.8 internal focus VR",
    "Portrait prime 85mm f/1.4 apodised special edition"};
struct photo { long taken; char *lens; };

int main(void) {
    struct photo *library = malloc(PHOTOS * sizeof *library);
    if (!library) return 1;
    for (long i = 0; i < PHOTOS; i++) {
        char tag[96];
        snprintf(tag, sizeof tag, "%ld Lens[%s]", 1600000000 + 97 * i, lenses[i * i % 1013 % LENSES]);
        library[i].taken = atol(tag);
        library[i].lens = sk_own(sk_between(tag, '[', ']')); // expect: duplicates remedy=intern saving=9600000; allow: boxed-array
    }
    long zooms = 0;
    for (long i = 0; i < PHOTOS; i++) zooms += library[i].taken % 2 && strstr(library[i].lens, "zoom");
    printf("%ld taken with a zoom\n", zooms);
    for (long i = 0; i < PHOTOS; i++) free(library[i].lens);
    free(library);
    return 0;
}
