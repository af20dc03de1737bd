// The elements can only be copied, so each step of the vector allocates for all of them.
#include <cstdio>
#include <string>
#include <vector>

struct Row {
    std::string text;
    Row(std::string text) : text(std::move(text)) {}
    Row(const Row &) = default;
};

int main() {
    std::vector<Row> rows;
    for (int i = 0; i < 2000; i++)
        rows.emplace_back(std::string(40, 'r')); // expect: geometric-growth factor=2 severity=note
    std::printf("%zu\n", rows.size());
}
