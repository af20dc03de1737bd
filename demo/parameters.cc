// Looks up 20,000 prices in a list of 4,096.
#include <vector>

#include "demo.h"

enum { PRICE_COUNT = 4096, LOOKUP_COUNT = 20000 };

using Prices = std::vector<int64_t>;

// Each call copies the whole list.
static OUT_OF_LINE int64_t price_by_value(Prices prices, int item) { return prices[item]; }

// The cure is one character and a `const`.
static OUT_OF_LINE int64_t price_by_reference(const Prices &prices, int item) {
    return prices[item];
}

static uint64_t look_up(bool is_by_value) {
    Prices prices(PRICE_COUNT);
    for (int item = 0; item < PRICE_COUNT; item++) prices[item] = 100 + item * 37 % 900;
    uint64_t checksum = 0;
    for (int lookup = 0; lookup < LOOKUP_COUNT; lookup++) {
        int item = lookup * 7 % PRICE_COUNT;
        if (is_by_value)
            checksum = checksum_add(checksum, price_by_value(prices, item));
        else
            checksum = checksum_add(checksum, price_by_reference(prices, item));
    }
    return checksum;
}

int main(int argc, char **argv) {
    if (variant_is(argc, argv, "value")) return print_checksum(look_up(true));
    if (variant_is(argc, argv, "reference")) return print_checksum(look_up(false));
    return print_usage("parameters value|reference");
}
