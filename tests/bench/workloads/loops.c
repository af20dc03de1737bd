/* loops KIND COUNT WIDTH: each loop stresses one path of a profiler and does nothing else. */
#include <pthread.h>
#include <semaphore.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_WIDTH = 1000, LIVE_BLOCKS = 64, BATCHES_IN_FLIGHT = 8, STEPS_PER_ARRAY = 250 };

static long count, width;

static void require(bool condition, const char *what) {
    if (condition) return;
    fprintf(stderr, "loops: %s failed\n", what);
    exit(1);
}

static pthread_t start_thread(void *(*body)(void *), void *argument) {
    pthread_t thread;
    require(pthread_create(&thread, NULL, body, argument) == 0, "pthread_create");
    return thread;
}

__attribute__((noinline)) static void allocate_and_free(long calls) {
    void *volatile blocks[LIVE_BLOCKS] = {0};
    for (long call = 0; call < calls; call++) {
        free(blocks[call % LIVE_BLOCKS]);
        blocks[call % LIVE_BLOCKS] = malloc(16 + call % 7 * 16);
    }
    for (int index = 0; index < LIVE_BLOCKS; index++) free(blocks[index]);
}

__attribute__((noinline)) static void descend(long frames, long calls) {
    if (frames > 1)
        descend(frames - 1, calls);
    else
        allocate_and_free(calls);
    __asm__ volatile(""); /* A tail call would leave no frame. */
}

/* COUNT blocks, allocated WIDTH frames down. */
static void depth(void) { descend(width, count); }

/* COUNT reallocs, over WIDTH arrays that grow side by side. */
static void grow(void) {
    for (long done = 0; done < count; done += width * STEPS_PER_ARRAY) {
        char *volatile arrays[MAX_WIDTH] = {0};
        for (long step = 1; step <= STEPS_PER_ARRAY; step++)
            for (long index = 0; index < width; index++)
                arrays[index] = realloc(arrays[index], step * 24);
        for (long index = 0; index < width; index++) free(arrays[index]);
    }
}

static void *work(void *calls) {
    descend(10, *(long *)calls);
    return NULL;
}

/* COUNT blocks in each of WIDTH threads. */
static void threads(void) {
    pthread_t workers[MAX_WIDTH];
    for (long index = 0; index < width; index++) workers[index] = start_thread(work, &count);
    for (long index = 0; index < width; index++) pthread_join(workers[index], NULL);
}

static void *batches[BATCHES_IN_FLIGHT][MAX_WIDTH];
static sem_t empty_batches, full_batches;

static void *consume(void *unused) {
    for (long batch = 0; batch < count / width; batch++) {
        sem_wait(&full_batches);
        for (long index = 0; index < width; index++)
            free(batches[batch % BATCHES_IN_FLIGHT][index]);
        sem_post(&empty_batches);
    }
    return unused;
}

/* COUNT blocks, handed in batches of WIDTH to a thread that frees them. */
static void handover(void) {
    sem_init(&empty_batches, 0, BATCHES_IN_FLIGHT);
    sem_init(&full_batches, 0, 0);
    pthread_t consumer = start_thread(consume, NULL);
    for (long batch = 0; batch < count / width; batch++) {
        sem_wait(&empty_batches);
        for (long index = 0; index < width; index++)
            batches[batch % BATCHES_IN_FLIGHT][index] = malloc(16 + index % 7 * 16);
        sem_post(&full_batches);
    }
    pthread_join(consumer, NULL);
}

/* COUNT threads in turn, with WIDTH blocks each. */
static void thread_churn(void) {
    for (long index = 0; index < count; index++) pthread_join(start_thread(work, &width), NULL);
}

/* COUNT children in turn, with WIDTH blocks each. */
static void fork_churn(void) {
    for (long index = 0; index < count; index++) {
        pid_t child = fork();
        require(child >= 0, "fork");
        work(&width);
        if (child == 0) _exit(0);
        int status;
        require(waitpid(child, &status, 0) == child && status == 0, "a child");
    }
}

static const struct {
    const char *name;
    void (*run)(void);
} kinds[] = {
    {"depth", depth},
    {"realloc", grow},
    {"threads", threads},
    {"handover", handover},
    {"thread-churn", thread_churn},
    {"fork-churn", fork_churn},
};

int main(int argc, char **argv) {
    if (argc == 4) {
        count = strtol(argv[2], NULL, 10);
        width = strtol(argv[3], NULL, 10);
    }
    for (size_t kind = 0; kind < sizeof kinds / sizeof *kinds; kind++) {
        if (width < 1 || width > MAX_WIDTH || strcmp(argv[1], kinds[kind].name) != 0) continue;
        kinds[kind].run();
        printf("%s finished\n", kinds[kind].name);
        return 0;
    }
    fputs("usage: loops KIND COUNT WIDTH\n", stderr);
    return 2;
}
