// The holder's pointers point into the middle of each block.
#include <cstdio>
#include <memory>
#include <vector>

struct Account { long id, cents; };

int main() {
    std::vector<std::shared_ptr<Account>> accounts(60000); // holder
    for (long i = 0; i < 60000; i++)
        accounts[i] = std::make_shared<Account>(Account{i, i % 977}); // expect: boxed-array
    long total = 0;
    for (const auto &account : accounts) total += account->cents;
    std::printf("%ld\n", total);
}
