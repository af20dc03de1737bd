/* Loads the notes of a score into a GPtrArray and sums their loudness. */
// build: pkg:glib-2.0
#include <glib.h>
#include <stdio.h>
typedef struct { double onset, length; int pitch, velocity; } Note;

int main(void) {
    GPtrArray *score = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < 120000; i++) {
        Note *note = g_new(Note, 1); // expect: boxed-array remedy=by-value type=Note saving=1920000
        *note = (Note){0.13 * (i + 1), 0.1 + i % 7 * 0.17, 21 + i * 5 % 88, 20 + i % 101};
        g_ptr_array_add(score, note); // holder
    }
    double energy = 0;
    for (guint i = 0; i < score->len; i++) {
        const Note *note = g_ptr_array_index(score, i);
        energy += note->length * note->velocity;
    }
    printf("%.1f\n", energy);
    g_ptr_array_unref(score);
}
