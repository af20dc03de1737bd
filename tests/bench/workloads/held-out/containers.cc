// An order book driven by a queue of callbacks, with a journal of its trades.
#include <deque>
#include <functional>
#include <iostream>
#include <list>
#include <map>
#include <memory>
#include <sstream>
#include <string>
#include <vector>

struct Order {
    std::string trader;
    long price;
    bool buys;
};

struct Book {
    std::map<long, std::list<std::unique_ptr<Order>>> sides[2];
    std::vector<std::string> journal;

    void submit(const Order &order) {
        auto &opposite = sides[!order.buys];
        auto level = opposite.find(order.price);
        if (level == opposite.end()) {
            sides[order.buys][order.price].push_back(std::make_unique<Order>(order));
            return;
        }
        std::ostringstream entry;
        entry << order.trader << " with " << level->second.front()->trader << " at " << order.price;
        journal.push_back(entry.str());
        level->second.pop_front();
        if (level->second.empty()) opposite.erase(level);
    }
};

int main(int, char **argv) {
    const long count = 200000 * std::stol(argv[1]);
    Book book;
    std::deque<std::function<void()>> pending;
    unsigned long state = 1;
    for (long number = 0; number < count; number++) {
        state = state * 6364136223846793005u + 1442695040888963407u;
        Order order{"trading-account-" + std::to_string(number % 4001), long(state >> 53),
                    bool(state >> 40 & 1)};
        pending.push_back([&book, order] { book.submit(order); });
        for (; pending.size() > 500; pending.pop_front()) pending.front()();
    }
    std::cout << book.journal.size() << ' ' << book.journal.back() << '\n';
}
