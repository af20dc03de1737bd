// Four threads fill alternate slots of one vector.
#include <cstdio>
#include <memory>
#include <thread>
#include <vector>

struct Result { long input, square; };

int main() {
    std::vector<std::unique_ptr<Result>> results(80000); // holder
    std::thread workers[4];
    for (int w = 0; w < 4; w++)
        workers[w] = std::thread([&results, w] {
            for (long i = w; i < 80000; i += 4)
                results[i].reset(new Result{i, i * i}); // expect: boxed-array
        });
    for (auto &worker : workers) worker.join();
    std::printf("%ld\n", results[777]->square);
}
