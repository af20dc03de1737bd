// Hash chains: the buckets point at nodes too, but the nodes are linked.
#include <cstdio>
#include <unordered_map>

int main() {
    std::unordered_map<long, long> last_seen;
    last_seen.reserve(80000);
    for (long i = 0; i < 80000; i++)
        last_seen[i * 7919 % 1000003] = i; // expect: linked-nodes
    std::printf("%zu sessions\n", last_seen.size());
}
