// One callsite with 31 stacks. Each counter has other leaders, and the one stack that leaks is the
// lightest by allocations and by bytes.
#include <stdlib.h>

static void *record(size_t size) { return malloc(size); }

static void *kept;

static void cache(void) { kept = record(20); }

static void churn(int count, size_t size) {
    for (int i = 0; i < count; i++) free(record(size));
}

#define CHURN(n) (churn(1000 + (n), 10), churn(2, 60000 + 1000 * (n)))
#define CHURN_5(n) (CHURN(n), CHURN((n) + 1), CHURN((n) + 2), CHURN((n) + 3), CHURN((n) + 4))

int main(void) {
    CHURN_5(0), CHURN_5(5), CHURN_5(10);
    cache();
    return 0;
}
