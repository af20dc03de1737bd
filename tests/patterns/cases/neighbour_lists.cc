// Collects each cell's neighbours in a fresh vector that climbs to the same size.
#include <cstdio>
#include <vector>

__attribute__((noinline)) static std::vector<int> around(int cell) {
    std::vector<int> found;
    for (int k = 0; k < 26; k++)
        found.push_back(cell + k); // expect: geometric-growth factor=2 severity=warning, never: temporaries
    return found;
}

int main() {
    long sum = 0;
    for (int cell = 0; cell < 20000; cell++)
        for (int n : around(cell)) sum += n;
    std::printf("%ld\n", sum);
}
