// Destructors of thread-local data allocate while their thread ends, through every round of keys.
#include <pthread.h>

#include <string>
#include <thread>

#include "../../program.h"

static pthread_key_t key;

struct Farewell {
    ~Farewell() { KEEP(std::string(100, 'x').data()); }
};

static void replace_value(void *value) {
    free(value);
    pthread_setspecific(key, malloc(32));
}

int main() {
    pthread_key_create(&key, replace_value);
    for (int i = 0; i < 200; i++)
        std::thread([] {
            thread_local Farewell farewell;
            KEEP(&farewell);
            pthread_setspecific(key, malloc(32));
        }).join();
    printf("first key %u\n", key);
}
