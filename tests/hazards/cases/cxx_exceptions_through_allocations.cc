// C++ programs throw through frames that own heap memory, and allocate in destructors during
// unwinding.
#include <atomic>
#include <exception>
#include <stdexcept>
#include <stdio.h>
#include <string.h>
#include <string>
#include <thread>

#include "../../program.h"

static std::atomic<int> destroyed, caught;

struct Guard {
    std::string text = std::string(40, 'g');
    ~Guard() {
        text.append(200, 'x');
        KEEP(text.data());
        destroyed++;
    }
};

static __attribute__((noipa)) void descend(int depth) {
    Guard guard;
    if (depth == 0) throw std::runtime_error(std::string(50, 'e'));
    descend(depth - 1);
}

static void work() {
    for (int i = 0; i < 500; i++) {
        std::exception_ptr saved;
        try {
            descend(i % 10);
        } catch (...) {
            saved = std::current_exception();
        }
        try {
            std::rethrow_exception(saved);
        } catch (const std::runtime_error &error) {
            caught += strlen(error.what()) == 50;
        }
    }
}

int main() {
    std::thread other(work);
    work();
    other.join();
    printf("caught %d, destroyed %d\n", caught.load(), destroyed.load());
}
