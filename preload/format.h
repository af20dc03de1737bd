// The file that the recorder writes for each process. docs/format.md explains it.
//
// A file is a header page, then chunks of whole pages. A chunk holds records of one type. Readers
// skip types that they do not know and take a longer record's prefix, so fields and types may be
// added without a new version. Numbers are little-endian.
#ifndef HEAPSHAPE_FORMAT_H
#define HEAPSHAPE_FORMAT_H

#include <assert.h>
#include <stddef.h>
#include <stdint.h>

#define FORMAT_MAGIC "heapshape\r\n\032"
#define FORMAT_SUFFIX ".heapshape"
#define FORMAT_OUT_VARIABLE "HEAPSHAPE_OUT"

// "RUN:PID:HOME" in hex. PID is the run's first process, and HOME is as in the header of the last
// that recorded. `heapshape run` sets "RUN:0:PID" for the process that it starts.
#define FORMAT_RUN_VARIABLE "HEAPSHAPE_RUN"

#define FORMAT_BOOT_FILE "/proc/sys/kernel/random/boot_id"
#define FORMAT_PID_NAMESPACE_FILE "/proc/self/ns/pid"

enum {
    FORMAT_VERSION = 1,
    FORMAT_PAGE = 4096,
    FORMAT_MAX_FILE = 1 << 30,
    FORMAT_MAX_DEPTH = 256, // native frames in a stack, and again as many interpreted ones
    FORMAT_MAX_COMMAND = 1 << 16,
    FORMAT_MAX_SMALL = 2047, // larger blocks are wide
    FORMAT_LAYERS = 16,      // layer 0 is the heap; the others are custom allocators
};

// A record or a text is named by its byte offset in the file. 0 names nothing.
typedef uint32_t format_id;

enum format_state {
    FORMAT_FORKED = 1 << 0,   // began as a copy of its parent, not by exec
    FORMAT_EXITED = 1 << 1,   // reached exit() or _exit()
    FORMAT_NO_FLOCK = 1 << 2, // always set, or heapshape 0.1.0 would truncate a live file
    FORMAT_THREADED = 1 << 3, // more than one thread allocated
    FORMAT_SEALED = 1 << 4,   // the tool stored `checksum`
    FORMAT_WAITED = 1 << 5,   // the tool stored `wait_status`
    FORMAT_FOLLOWER = 1 << 6, // an earlier process of this run has a file with the same `home`
};

// Why events were lost.
enum format_loss {
    FORMAT_LOSS_DISK = 1 << 0,
    FORMAT_LOSS_FILE_LIMIT = 1 << 1,
    FORMAT_LOSS_MEMORY = 1 << 2,
    FORMAT_LOSS_CHILD = 1 << 3,
    FORMAT_LOSS_NESTING = 1 << 4,
    FORMAT_LOSS_OWN_MALLOC = 1 << 5,
    FORMAT_LOSS_SANITIZER = 1 << 6,
    FORMAT_LOSS_LAYERS = 1 << 7,
    FORMAT_LOSS_SANDBOX = 1 << 8,
    FORMAT_LOSS_VALGRIND = 1 << 9,
    FORMAT_LOSS_OVERFLOW = 1 << 10, // a site's bytes passed 2^63
};

// What limits the view without losing a call.
enum format_condition {
    FORMAT_PYTHON_FOLLOWED = 1 << 0,
    FORMAT_PYTHON_UNKNOWN = 1 << 1,
    FORMAT_PYTHON_DISABLED = 1 << 2,
    FORMAT_CENSUS_REFUSED = 1 << 3,
    FORMAT_PYTHON_ON_MALLOC = 1 << 4, // PYTHONMALLOC sends every object through malloc
    FORMAT_PYTHON_FREE_THREADED = 1 << 5,
};

// `epoch` changes whenever `bytes` rises.
struct format_peak {
    uint64_t bytes;
    uint32_t epoch;
    uint32_t reserved;
};

struct format_header {
    char magic[12];
    uint32_t version;
    uint32_t used_bytes; // the header and all whole chunks
    uint32_t checksum;   // CRC-32 of the used bytes, with this field as 0
    uint32_t state;
    uint32_t losses;
    uint32_t conditions;
    int32_t wait_status;
    uint32_t pid;
    uint32_t parent_pid;
    uint64_t run;
    uint64_t start_time_ns; // since 1970

    // Updated with the timeline and at exit.
    uint64_t wall_ns;
    uint64_t retired_cpu_ns;
    uint64_t peak_rss_bytes;
    uint64_t peak_own_bytes; // the recorder's part of peak_rss_bytes
    uint64_t retired_times[4];

    struct format_peak peaks[FORMAT_LAYERS];
    format_id command; // arguments, each ended by a zero byte
    uint32_t command_size;
    format_id executable; // a place
    uint32_t reserved_id;
    char program[64];
    char host[64];
    char allocator[64];   // the library that provides malloc; empty for glibc
    char launched_as[56]; // the last part of the path that exec was given

    // Where the process ran, for telling whether it still does. All are 0 if unknown.
    char boot[40];          // from FORMAT_BOOT_FILE
    uint64_t pid_namespace; // the inode of FORMAT_PID_NAMESPACE_FILE
    uint64_t address;       // at which this header was mapped
    uint64_t home;          // a hash of the host's name and the directory's path
};

enum format_type {
    FORMAT_TEXT = 1, // records of one byte
    FORMAT_PLACE,
    FORMAT_NODE,
    FORMAT_SITE,
    FORMAT_TALLY,
    FORMAT_RESIZE,
    FORMAT_LIVE,
    FORMAT_POINTERS,
    FORMAT_MOMENT,
    FORMAT_LAUNCH,
    FORMAT_LAYER,
    FORMAT_REGION,
    FORMAT_KILL,
    FORMAT_UNUSED,
    FORMAT_REPEATS,
    FORMAT_COPY_CHECK,
    FORMAT_OBJECT_TYPE,
    FORMAT_RELEASE,
    FORMAT_TYPE_END,
};

// Records follow at once. `count` rises only when a record is whole.
struct format_chunk {
    uint32_t type;
    uint32_t size; // in bytes, with this header
    uint32_t record_size;
    uint32_t count;
    uint8_t reserved[48];
};

enum format_place_kind { FORMAT_NATIVE = 1, FORMAT_PYTHON };

// What a frame lies in: an ELF file, or a function of an interpreted program.
struct format_place {
    uint32_t kind;
    format_id path;
    format_id function; // interpreted only
    uint32_t build_id_size;
    uint8_t build_id[32];
    uint64_t file_size; // with modified_ns, identifies a file that has no build id
    uint64_t modified_ns;
};

// The offsets of nodes that have no place.
enum format_marker {
    FORMAT_UNKNOWN_CODE = 1,
    FORMAT_CUT,
    FORMAT_FOLDED,  // further out, a frame that the stack has already is left out
    FORMAT_THINNED, // the rest of a recursion is left out here, whatever its frames

    // These are no frames: they keep apart the instructions of their parent, an interpreted line.
    FORMAT_INSTRUCTION = 256,
};

// One frame, with its callers.
struct format_node {
    format_id parent;
    format_id place;
    uint64_t offset; // the link-time address of a byte of the call; or the line, if interpreted
};

// One thread's counters for one stack. A thread that frees another's blocks counts them in a site
// of its own that `is_remote`.
//   live bytes    = bytes - freed_bytes
//   share of peak = peak_epoch == header.peaks[layer].epoch ? bytes_at_peak : live bytes
struct format_site {
    format_id subject; // the leaf node; if remote, the owning site, or 0 for blocks never seen
    uint8_t layer;
    uint8_t is_remote;
    uint16_t footprint; // of one block with overhead, while all have had the same size
    uint64_t allocations;
    uint64_t bytes;
    uint64_t frees;
    uint64_t freed_bytes;
    int64_t bytes_at_peak;
    uint32_t peak_epoch;
    uint32_t most_live; // the highest allocations - frees
    uint16_t min_size;  // these two cover only small blocks; tallies cover the rest
    uint16_t max_size;

    // The recorder's working state, kept here to share the cache line.
    uint16_t until_sample;
    uint8_t growth_credit;
    uint8_t census_stage;
};

enum format_tally_kind { FORMAT_SIZES = 1, FORMAT_LIFETIMES };

enum {
    // Lifetime bucket n counts blocks freed before 4^n further allocations by their thread.
    FORMAT_LIFETIME_LONG = 10,
    FORMAT_LIFETIME_REMOTE,
    FORMAT_LIFETIME_BUCKETS,
    // Size bucket n counts sizes above 2^(n-1), up to 2^n.
    FORMAT_SIZE_BUCKETS = 65,
};

// One bar of a site's histogram, from a weighted sample. Wide blocks are all counted. A site
// whose blocks are small and all of one size has no size tallies.
struct format_tally {
    format_id site;
    uint16_t kind;
    uint16_t bucket;
    uint64_t blocks;
    uint64_t overhead_bytes;
    uint64_t min_size; // exact
    uint64_t max_size;
};

enum format_move {
    FORMAT_IN_PLACE,
    FORMAT_COPIED,
    FORMAT_REMAPPED,
    FORMAT_REGROWN, // not realloc: a larger block was allocated, then the smaller one freed
    FORMAT_MOVES,
};

// Resizes that agree in the first five fields. Size classes are eighths of a doubling; both are 0
// for a resize that does not grow. A FORMAT_REGROWN one that does not grow is evidence against the
// others of its site: blocks there merely take turns, as in a queue.
struct format_resize {
    format_id old_site; // 0 for a block never seen
    format_id new_site;
    uint16_t old_class;
    uint16_t new_class;
    uint32_t move;
    uint64_t count;
    uint64_t old_bytes;
    uint64_t new_bytes;
    uint64_t starts; // how many were their array's first step
    uint64_t start_bytes;
    uint64_t max_new_size;
};

// A site's live blocks at one census. Sites with few are pooled into one of them, chosen in
// proportion, so that sums over many sites stay right.
struct format_live {
    uint32_t census;
    format_id site;
    int64_t blocks;
};

enum format_holder {
    FORMAT_HELD_BY_SMALL_BLOCK = 1, // `estimate` is for the searched blocks alone, not scaled up
    FORMAT_HELD_BY_WIDE_BLOCK,
    FORMAT_HELD_BY_STATIC,
    FORMAT_HELD_BY_STACK,
};

// Pointers from one holder to the blocks of one site, found by sampling at one census.
struct format_pointers {
    uint32_t census;
    uint32_t holder_kind;
    format_id holder; // a site, a place for static data, or 0 for a stack
    format_id target; // a site; if 0, `estimate` counts the holder's blocks that were searched
    uint64_t estimate;
    uint64_t holder_offset; // static data: the link-time address of one of the pointers
    uint32_t seen;
    uint32_t stride;      // the greatest common divisor of the gaps between pointers
    uint32_t pairs;       // pointers that followed another in the same holder...
    uint32_t close_pairs; // ...and whose block lay close to that one's
};

// How much of some of a site's blocks was the same at their death, or at exit, as at their birth.
struct format_unused {
    format_id site;
    uint32_t blocks;
    uint64_t bytes;
    uint64_t unchanged_bytes;
    uint64_t spare_bytes; // of those, in long stretches that look like room to spare
};

// A site's part in a sample of all small blocks at one census, which were compared with each other.
struct format_repeats {
    uint32_t census;
    format_id site;
    uint32_t blocks;
    uint32_t texts;    // blocks that hold one string of characters
    uint32_t distinct; // blocks that were the first with their contents
    uint32_t rare[3];  // blocks whose contents were seen just once, twice, and three times
};

// Some of a site's FORMAT_REGROWN steps, and how many left the old contents in the new block.
struct format_copy_check {
    format_id site;
    uint32_t steps;
    uint32_t copies;
    uint32_t reserved;
};

// What a runtime calls a site's objects.
struct format_object_type {
    format_id site;
    format_id name;
    uint32_t has_dictionary; // each keeps its fields in a table of its own
    uint32_t reserved;
};

// The native stack that freed one of a site's blocks, for sites that have many.
struct format_release {
    format_id site;
    format_id node; // 0 if it was lost
};

// One point of the timeline.
struct format_moment {
    uint64_t time_ns;
    uint64_t live_bytes; // the most since the previous point
    uint64_t rss_bytes;  // 0 if unknown
    uint64_t own_bytes;
};

// Stands for the pid of a launch that did not reveal it.
#define FORMAT_ANY_PID UINT32_MAX

// A program that this process started. If no file answers to it, it went unrecorded.
struct format_launch {
    uint64_t time_ns; // since 1970
    uint32_t pid;     // 0 if it did not start
    char program[52];
};

// This process sent a fatal signal to another that had hardly run, and may not have had the time
// to create its file.
struct format_kill {
    uint64_t time_ns; // since 1970
    uint32_t pid;
    uint32_t reserved;
};

struct format_layer {
    uint32_t layer;
    format_id name;
};

struct format_region {
    format_id name;
    uint32_t reserved;
    uint64_t entries;
    uint64_t wall_ns;
    uint64_t allocations;
    uint64_t bytes;
    uint64_t copied_bytes;
};

// Stored profiles depend on all of these. A record may grow at its end, and nothing may move.
#define FORMAT_FIXES(name, last_field, offset, size)                                               \
    static_assert(offsetof(struct name, last_field) == (offset) && sizeof(struct name) == (size),  \
                  #name " has changed")
FORMAT_FIXES(format_peak, reserved, 12, 16);
FORMAT_FIXES(format_header, home, 704, 712);
FORMAT_FIXES(format_chunk, reserved, 16, 64);
FORMAT_FIXES(format_place, modified_ns, 56, 64);
FORMAT_FIXES(format_node, offset, 8, 16);
FORMAT_FIXES(format_site, census_stage, 63, 64);
FORMAT_FIXES(format_tally, max_size, 32, 40);
FORMAT_FIXES(format_resize, max_new_size, 56, 64);
FORMAT_FIXES(format_live, blocks, 8, 16);
FORMAT_FIXES(format_pointers, close_pairs, 44, 48);
FORMAT_FIXES(format_unused, spare_bytes, 24, 32);
FORMAT_FIXES(format_repeats, rare, 20, 32);
FORMAT_FIXES(format_copy_check, reserved, 12, 16);
FORMAT_FIXES(format_object_type, reserved, 12, 16);
FORMAT_FIXES(format_release, node, 4, 8);
FORMAT_FIXES(format_moment, own_bytes, 24, 32);
FORMAT_FIXES(format_launch, program, 12, 64);
FORMAT_FIXES(format_kill, reserved, 12, 16);
FORMAT_FIXES(format_layer, name, 4, 8);
FORMAT_FIXES(format_region, copied_bytes, 40, 48);
static_assert(offsetof(struct format_header, version) == 12, "every version must agree on this");
static_assert(offsetof(struct format_header, peaks) % 64 == 0, "threads poll the heap's peak");
static_assert(sizeof(struct format_header) <= FORMAT_PAGE, "the header is one page");
static_assert(FORMAT_MAX_FILE <= UINT32_MAX, "a format_id is an offset in the file");

#endif
