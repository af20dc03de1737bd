// Counts words in a map; the words are short enough to live inside their strings.
#include <cstdio>
#include <map>
#include <string>

int main() {
    std::map<std::string, int> counts;
    for (int i = 0; i < 120000; i++)
        counts["w" + std::to_string(i * 31 % 40009)]++; // expect: linked-nodes
    std::printf("%zu\n", counts.size());
}
