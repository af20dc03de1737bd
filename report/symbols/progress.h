// One line on a terminal, shown only once the work has taken a second.
#ifndef HEAPSHAPE_SYMBOLS_PROGRESS_H
#define HEAPSHAPE_SYMBOLS_PROGRESS_H

void progress_begin(void);
void progress_update(const char *message);
void progress_end(void);

#endif
