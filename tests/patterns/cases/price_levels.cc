// Volume at each price, in an ordered map.
#include <cstdio>
#include <map>

int main() {
    std::map<int, int> volume;
    for (long i = 0; i < 70000; i++)
        volume[i * 7919 % 500009] += i % 9; // expect: linked-nodes
    std::printf("%d\n", volume.lower_bound(250000)->first);
}
