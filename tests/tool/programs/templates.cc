// Each marked line allocates a different number of times.
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

void *volatile kept;

namespace shop {
template <typename Item> struct Shelf {
    __attribute__((noinline)) void stock() {
        for (int i = 0; i < 11; i++) kept = new Item; // template
    }
};

namespace {
struct Till {
    void ring() {
        for (int i = 0; i < 12; i++) kept = new int; // internal
    }
};
} // namespace

__attribute__((noinline)) void serve() {
    std::function<void()> task = [] {
        for (int i = 0; i < 13; i++) kept = new long; // lambda
    };
    task();
    Till().ring();
}
} // namespace shop

int main() {
    shop::Shelf<std::map<std::string, std::vector<int>>>().stock();
    shop::serve();
    std::map<int, int> prices;
    for (int i = 0; i < 14; i++) prices[i] = i; // container
    return prices.size() != 14;
}
