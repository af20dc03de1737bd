#include "preload/entry/message.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "preload/count/counter.h"
#include "preload/store/destination.h"
#include "preload/system/image.h"
#include "preload/system/kernel.h"

static INHERITED struct file_identity first_stderr, first_root;

void message_start(void) {
    first_stderr = kernel_identify(STDERR_FILENO, "");
    first_root = kernel_identify(AT_FDCWD, "/");
}

// A failed write leaves a signal pending that would end the program; it is taken back.
static void print_line(struct text *line) {
    if (!kernel_is_file(first_stderr, STDERR_FILENO, "")) return;
    for (size_t i = 0; i < line->length; i++) {
        unsigned char byte = line->characters[i];
        bool is_c1 = byte == 0xc2 && (unsigned char)line->characters[i + 1] < 0xa0;
        if (is_c1) line->characters[i + 1] = '?';
        if (is_c1 || byte < ' ' || byte == 0x7f) line->characters[i] = '?';
    }
    line->characters[line->length] = '\n';
    long result = KERNEL(write, STDERR_FILENO, line->characters, line->length + 1);
    if (result != -EPIPE && result != -EFBIG) return;
    uint64_t raised = 1ULL << ((result == -EPIPE ? SIGPIPE : SIGXFSZ) - 1);
    KERNEL(rt_sigtimedwait, &raised, NULL, &(struct timespec){0}, sizeof raised);
}

void message_cannot_record(const char *subject, long error) {
    const char *(*describe)(int) = image_find_in_libc("strerrordesc_np");
    const char *cause = error ? describe((int)error) : NULL;
    if (error == DESTINATION_PLANTED_LINK) cause = "it leads through another user's link";
    struct text line;
    text_set(&line, "heapshape: cannot record: ");
    text_add(&line, subject);
    text_add(&line, cause ? ": " : "");
    text_add(&line, cause ? cause : "");
    print_line(&line);
}

static void add_grouped(struct text *line, uint64_t number) {
    uint64_t unit = 1;
    while (number / unit >= 1000) unit *= 1000;
    text_add_number(line, number / unit, 10);
    while ((unit /= 1000)) {
        uint64_t group = number / unit % 1000;
        text_add(line, group < 10 ? ",00" : group < 100 ? ",0" : ",");
        text_add_number(line, group, 10);
    }
}

static void add_quoted(struct text *line, const char *word) {
    text_add(line, "'");
    for (; *word; word++) text_add(line, *word == '\'' ? "'\\''" : (char[]){*word, '\0'});
    text_add(line, "'");
}

static void add_counts(const struct thread *thread, void *context) {
    const struct balance *own = &((const struct counter *)thread)->balances[0];
    struct balance *sum = context;
    sum->allocations += own->allocations;
    sum->bytes += own->bytes;
}

static void print_summary(void) {
    struct balance sum = {0};
    thread_each(add_counts, &sum);
    struct text line;
    text_set(&line, "heapshape: ");
    add_grouped(&line, sum.allocations);
    text_add(&line, " allocations, ");
    add_grouped(&line, sum.bytes);
    text_add(&line, store_header->losses ? " bytes (incomplete)" : " bytes in this process");
    text_add(&line, "; next: heapshape report ");
    add_quoted(&line, destination.directory.characters);
    print_line(&line);
}

// After chroot the file is only out of reach.
void message_at_exit(bool is_file_missing) {
    char terminal_settings[64];
    if (is_file_missing && kernel_is_file(first_root, AT_FDCWD, "/"))
        message_cannot_record(destination.directory.characters, ENOENT);
    else if (KERNEL(ioctl, STDERR_FILENO, TCGETS, terminal_settings) == 0)
        print_summary();
}
