// A key too long for the string's own buffer is built for every lookup.
#include <cstdio>
#include <functional>
#include <string>

int main() {
    size_t shards[8] = {};
    for (int i = 0; i < 100000; i++) {
        std::string key(24 + i % 20, 'a' + i % 26); // expect: temporaries
        shards[std::hash<std::string>{}(key) % 8]++;
    }
    std::printf("%zu\n", shards[0]);
}
