// An array is replaced by one with 256 more slots.
#include <algorithm>
#include <cstdio>

int main() {
    int *samples = nullptr;
    for (int n = 0; n < 100000; n++) {
        if (n % 256 == 0) {
            int *larger = new int[n + 256]; // expect: linear-growth severity=warning
            std::copy_n(samples, n, larger);
            delete[] samples;
            samples = larger;
        }
        samples[n] = n % 613;
    }
    std::printf("%d\n", samples[54321]);
}
