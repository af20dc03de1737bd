// The calls that start a program in a new process, or end one.
#ifndef HEAPSHAPE_ENTRY_SPAWN_H
#define HEAPSHAPE_ENTRY_SPAWN_H

// Hooks pidfd_spawn and pidfd_spawnp where they exist. To export them would tell programs that an
// older glibc has them. For start-up only.
void spawn_hook_by_descriptor(void);

#endif
