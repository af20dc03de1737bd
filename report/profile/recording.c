#include "report/profile/recording.h"

#include <sys/param.h>
#include <zlib.h>

#include "report/base/text.h"
#include "report/profile/chunks.h"

// Far above any real count, and low enough that sums over many processes stay whole. Bytes that
// pile up over a run are not held to it: remapping a growing block reaches any number in minutes.
#define LARGEST_SUM (1ULL << 56)

struct checker {
    struct recording *recording;
    struct chunks chunks;
    bool is_running;
    const char *subject; // the kind of record being checked
    uint64_t sum;        // of its counters
};

const char *recording_check_header(const uint8_t *bytes, size_t size) {
    struct format_header header = {0};
    memcpy(&header, bytes, MIN(size, sizeof header));
    if (size == 0) return "truncated: the file is empty";
    if (memcmp(header.magic, FORMAT_MAGIC, MIN(size, sizeof header.magic)) != 0)
        return "not a heapshape profile";
    if (header.version > FORMAT_VERSION)
        return text_format("written by a newer heapshape (format version %u; this one reads up to "
                           "%d)",
                           header.version, FORMAT_VERSION);
    if (size < FORMAT_PAGE) return text_format("truncated: %zu bytes are less than a header", size);
    if (!header.version || !header.used_bytes || header.used_bytes % FORMAT_PAGE)
        return "damaged: its header is invalid";
    if (header.used_bytes > FORMAT_MAX_FILE)
        return "damaged: it claims more than the limit of 1 GiB";
    if (header.used_bytes > size)
        return text_format("truncated: %zu of its %u bytes are there", size, header.used_bytes);
    return NULL;
}

uint32_t recording_checksum(const struct format_header *header, const uint8_t *bytes) {
    struct format_header without = *header;
    without.checksum = 0;
    uLong sum = crc32(0, (const Bytef *)&without, sizeof without);
    return crc32(sum, bytes + sizeof without, header->used_bytes - sizeof without);
}

const char *recording_text(const struct recording *recording, format_id position) {
    return position ? recording->text.items + position - 1 : "";
}

static bool require(struct checker *checker, bool holds, const char *complaint) {
    if (!holds && !checker->chunks.problem)
        checker->chunks.problem = text_format("damaged: %s %s", checker->subject, complaint);
    return holds;
}

static void begin(struct checker *checker, const char *subject) {
    checker->subject = subject;
    checker->sum = 0;
}

static void count(struct checker *checker, uint64_t value) {
    checker->sum += value;
    require(checker, value < LARGEST_SUM && checker->sum < LARGEST_SUM, "has an impossible count");
}

static void count_signed(struct checker *checker, int64_t value) {
    count(checker, value < 0 ? -(uint64_t)value : (uint64_t)value);
}

static void link_optional(struct checker *checker, enum format_type type, format_id *id) {
    if (!*id) return;
    *id = chunks_position(&checker->chunks, type, *id);
    require(checker, *id, "refers to a record that is not there");
}

static void link_required(struct checker *checker, enum format_type type, format_id *id) {
    if (require(checker, *id, "lacks a reference")) link_optional(checker, type, id);
}

// Returns whether `*id` has become the position of a site that owns blocks.
static bool link_owner(struct checker *checker, format_id *id) {
    link_required(checker, FORMAT_SITE, id);
    return *id && require(checker, !checker->recording->sites.items[*id - 1].is_remote,
                          "refers to the wrong kind of site");
}

static void check_header(struct checker *checker) {
    struct format_header *header = &checker->recording->header;
    begin(checker, "the header");
    link_optional(checker, FORMAT_TEXT, &header->command);
    link_optional(checker, FORMAT_PLACE, &header->executable);
    if (!header->command) header->command_size = 0;
    require(checker,
            header->command_size <= FORMAT_MAX_COMMAND &&
                (size_t)header->command + header->command_size <=
                    checker->recording->text.count + 1,
            "has a command that is too long");
    header->program[sizeof header->program - 1] = '\0';
    header->host[sizeof header->host - 1] = '\0';
    header->allocator[sizeof header->allocator - 1] = '\0';
    header->launched_as[sizeof header->launched_as - 1] = '\0';
    count(checker, header->peak_rss_bytes);
    count(checker, header->peak_own_bytes);
}

static void check_places(struct checker *checker) {
    begin(checker, "a place");
    VECTOR_EACH (place, checker->recording->places) {
        link_required(checker, FORMAT_TEXT, &place->path);
        link_optional(checker, FORMAT_TEXT, &place->function);
        require(checker, place->build_id_size <= sizeof place->build_id, "has too long a build id");
    }
}

static void check_nodes(struct checker *checker) {
    begin(checker, "a stack");
    uint16_t *depths = NEW_ARRAY(uint16_t, checker->recording->nodes.count + 1);
    size_t position = 0;
    VECTOR_EACH (node, checker->recording->nodes) {
        link_optional(checker, FORMAT_NODE, &node->parent);
        link_optional(checker, FORMAT_PLACE, &node->place);
        if (!require(checker, node->parent < ++position, "is its own caller")) break;
        depths[position] = depths[node->parent] + 1;
        require(checker, depths[position] <= RECORDING_MAX_DEPTH, "is deeper than the limit");
    }
    memory_free(depths);
}

// Sites were copied in one pass, so in a running process an owner can be newer than its copy.
static void link_remote_site(struct checker *checker, struct format_site *site) {
    if (checker->is_running && !chunks_position(&checker->chunks, FORMAT_SITE, site->subject) &&
        site->subject)
        *site = (struct format_site){.is_remote = 1};
    require(checker, !site->allocations && !site->bytes, "counts allocations that it cannot have");
    if (site->subject && link_owner(checker, &site->subject))
        site->layer = checker->recording->sites.items[site->subject - 1].layer;
}

static void check_sites(struct checker *checker) {
    begin(checker, "a site");
    VECTOR_EACH (site, checker->recording->sites) {
        if (site->is_remote)
            link_remote_site(checker, site);
        else
            link_required(checker, FORMAT_NODE, &site->subject);
        require(checker, site->layer < FORMAT_LAYERS, "is in no layer");
        require(checker,
                checker->is_running || site->is_remote ||
                    checker->recording->header.losses & FORMAT_LOSS_OVERFLOW ||
                    (site->frees <= site->allocations &&
                     (int64_t)(site->bytes - site->freed_bytes) >= 0),
                "frees more than it allocated");
        count(checker, site->allocations);
        count(checker, site->frees);
    }
}

static void check_tallies(struct checker *checker) {
    begin(checker, "a histogram");
    VECTOR_EACH (tally, checker->recording->tallies) {
        link_owner(checker, &tally->site);
        unsigned buckets =
            tally->kind == FORMAT_LIFETIMES ? FORMAT_LIFETIME_BUCKETS : FORMAT_SIZE_BUCKETS;
        require(checker, tally->bucket < buckets, "has too many bars");
        count(checker, tally->blocks);
        count(checker, tally->overhead_bytes);
        count(checker, tally->min_size);
        count(checker, tally->max_size);
    }
}

static void check_resizes(struct checker *checker) {
    begin(checker, "a resize");
    VECTOR_EACH (resize, checker->recording->resizes) {
        if (resize->old_site) link_owner(checker, &resize->old_site);
        link_owner(checker, &resize->new_site);
        require(checker, resize->move < FORMAT_MOVES, "is of no known kind");
        if (resize->starts > resize->count) resize->starts = resize->count;
        if (resize->start_bytes > resize->old_bytes) resize->start_bytes = resize->old_bytes;
        count(checker, resize->count);
        count(checker, resize->max_new_size);
    }
}

static void check_censuses(struct checker *checker) {
    begin(checker, "a census");
    VECTOR_EACH (live, checker->recording->lives) {
        link_required(checker, FORMAT_SITE, &live->site);
        count_signed(checker, live->blocks);
    }
    VECTOR_EACH (pointers, checker->recording->pointers) {
        if (pointers->holder_kind == FORMAT_HELD_BY_STATIC)
            link_required(checker, FORMAT_PLACE, &pointers->holder);
        else if (pointers->holder_kind == FORMAT_HELD_BY_SMALL_BLOCK ||
                 pointers->holder_kind == FORMAT_HELD_BY_WIDE_BLOCK)
            link_owner(checker, &pointers->holder);
        else
            require(checker, pointers->holder_kind == FORMAT_HELD_BY_STACK,
                    "has an unknown holder");
        if (pointers->target) link_owner(checker, &pointers->target);
        count(checker, pointers->estimate);
    }
}

// A running process may be caught between two fields of a record.
static void check_contents(struct checker *checker) {
    begin(checker, "a sample of contents");
    VECTOR_EACH (unused, checker->recording->unused) {
        link_owner(checker, &unused->site);
        unused->unchanged_bytes = MIN(unused->unchanged_bytes, unused->bytes);
        unused->spare_bytes = MIN(unused->spare_bytes, unused->unchanged_bytes);
    }
    VECTOR_EACH (repeats, checker->recording->repeats) link_owner(checker, &repeats->site);
    VECTOR_EACH (check, checker->recording->copy_checks) link_owner(checker, &check->site);
    VECTOR_EACH (release, checker->recording->releases) {
        link_owner(checker, &release->site);
        link_optional(checker, FORMAT_NODE, &release->node);
    }
    VECTOR_EACH (type, checker->recording->types) {
        link_owner(checker, &type->site);
        link_optional(checker, FORMAT_TEXT, &type->name);
    }
}

static void check_the_rest(struct checker *checker) {
    begin(checker, "the timeline");
    VECTOR_EACH (moment, checker->recording->moments) {
        count(checker, moment->live_bytes);
        count(checker, moment->rss_bytes);
    }
    VECTOR_EACH (launch, checker->recording->launches)
        launch->program[sizeof launch->program - 1] = '\0';
    begin(checker, "a pool");
    VECTOR_EACH (layer, checker->recording->layers) {
        link_required(checker, FORMAT_TEXT, &layer->name);
        require(checker, layer->layer && layer->layer < FORMAT_LAYERS, "is in no layer");
    }
    begin(checker, "a region");
    VECTOR_EACH (region, checker->recording->regions) {
        link_required(checker, FORMAT_TEXT, &region->name);
        count(checker, region->entries);
        count(checker, region->allocations);
    }
}

#define COPY(list, type)                                                                           \
    (recording->list.items =                                                                       \
         chunks_copy(chunks, type, sizeof *recording->list.items, &recording->list.count))

// A record is published after all that it refers to, so copying in this order leaves no reference
// dangling even while the process runs.
static void copy_records(struct recording *recording, struct chunks *chunks) {
    COPY(moments, FORMAT_MOMENT);
    COPY(launches, FORMAT_LAUNCH);
    COPY(kills, FORMAT_KILL);
    COPY(regions, FORMAT_REGION);
    COPY(unused, FORMAT_UNUSED);
    COPY(repeats, FORMAT_REPEATS);
    COPY(copy_checks, FORMAT_COPY_CHECK);
    COPY(types, FORMAT_OBJECT_TYPE);
    COPY(releases, FORMAT_RELEASE);
    COPY(pointers, FORMAT_POINTERS);
    COPY(lives, FORMAT_LIVE);
    COPY(tallies, FORMAT_TALLY);
    COPY(resizes, FORMAT_RESIZE);
    COPY(sites, FORMAT_SITE);
    memcpy(&recording->header, chunks->bytes, sizeof recording->header);
    COPY(layers, FORMAT_LAYER);
    COPY(nodes, FORMAT_NODE);
    COPY(places, FORMAT_PLACE);
    COPY(text, FORMAT_TEXT);
}

// A forked child that could not create its file says so in its parent's, perhaps after the seal.
static bool has_its_checksum(const uint8_t *bytes) {
    struct format_header header = *(const struct format_header *)bytes;
    if (header.checksum == recording_checksum(&header, bytes)) return true;
    header.losses &= ~FORMAT_LOSS_CHILD;
    return header.checksum == recording_checksum(&header, bytes);
}

const char *recording_parse(struct recording *recording, const uint8_t *bytes, size_t size,
                            bool is_running) {
    const char *problem = recording_check_header(bytes, size);
    if (problem) return problem;
    const struct format_header *header = (const struct format_header *)bytes;
    bool is_sealed = header->state & FORMAT_SEALED || header->checksum;
    if (is_sealed && !has_its_checksum(bytes)) return "damaged: its checksum does not match";
    struct checker checker = {.recording = recording, .is_running = is_running};
    chunks_open(&checker.chunks, bytes, size);
    copy_records(recording, &checker.chunks);
    void (*const checks[])(struct checker *) = {check_header,   check_places,   check_nodes,
                                                check_sites,    check_tallies,  check_resizes,
                                                check_censuses, check_contents, check_the_rest};
    for (size_t i = 0; i < LENGTH(checks) && !checker.chunks.problem; i++) checks[i](&checker);
    chunks_close(&checker.chunks);
    return checker.chunks.problem;
}
