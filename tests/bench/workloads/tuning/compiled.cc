// Input for the compiler: a vector of records, instantiated more often as SCALE grows.
#include <vector>

template <int Kind> struct Record {
    long key;
    int fields[Kind % 5 + 1];
};

template <int Kind> long total(long count) {
    std::vector<Record<Kind>> records;
    for (long key = 0; key < count; key++) records.push_back({key * Kind, {Kind}});
    long sum = 0;
    for (const auto &record : records) sum += record.key % 7 + record.fields[0];
    if constexpr (Kind > 1) sum += total<Kind - 1>(count + 1);
    return sum;
}

// The header takes about as long as three instantiations.
long run(long count) { return total<4 * SCALE - 3>(count); }
