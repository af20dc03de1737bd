// Three parallel columns triple through one realloc.
#include <cstdio>
#include <cstdlib>

struct Column { long *data = nullptr; size_t size = 0, cap = 0; };

__attribute__((noinline)) static void push(Column &c, long value) {
    if (c.size == c.cap) {
        c.cap = c.cap ? 3 * c.cap : 4;
        c.data = (long *)std::realloc(c.data, c.cap * sizeof(long)); // expect: geometric-growth factor=3 severity=note
    }
    c.data[c.size++] = value;
}

int main() {
    Column time, kind, source;
    for (long i = 0; i < 200000; i++) push(time, i), push(kind, i % 5), push(source, i % 77);
    std::printf("%ld\n", time.data[999] + kind.data[998] + source.data[997]);
}
