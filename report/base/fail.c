#include "report/base/fail.h"

#include <stdio.h>
#include <stdlib.h>

#include "report/base/text.h"

static void print_message(const char *format, va_list arguments) {
    fprintf(stderr, "heapshape: %s\n", text_printable(text_vformat(format, arguments)));
}

void complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_message(format, arguments);
    va_end(arguments);
}

void fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_message(format, arguments);
    va_end(arguments);
    exit(EXIT_BAD_INPUT);
}
