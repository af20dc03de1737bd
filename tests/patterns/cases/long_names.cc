// Keeps long names in a vector that is never reserved.
#include <cstdio>
#include <string>
#include <vector>

int main() {
    std::vector<std::string> names;
    for (int i = 0; i < 50000; i++) {
        std::string name(20 + i % 30, 'a' + i % 26); // expect: boxed-array; expect: duplicates
        names.push_back(std::move(name)); // holder, expect: geometric-growth factor=2 severity=note
    }
    std::printf("%s\n", names[777].c_str());
}
