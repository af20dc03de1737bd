// pprof's format: a gzipped protocol buffer. docs/exports.md lists the sample types.
#define ZLIB_CONST
#include <sys/param.h>
#include <zlib.h>

#include "report/model/roles.h"
#include "report/render/pprof/profile.pb-c.h"
#include "report/render/view.h"
#include "report/views/samples.h"

enum { GZIP_WINDOW = 16 + MAX_WBITS, GZIP_MEMORY_LEVEL = 8 };

// The first four are those of Go's and tcmalloc's heap profiles.
static const struct {
    const char *name, *unit;
    enum weight weight; // WEIGHT_COUNT for the one that --sort lacks
} sample_types[] = {
    {"alloc_objects", "count", WEIGHT_ALLOCATIONS}, {"alloc_space", "bytes", WEIGHT_BYTES},
    {"inuse_objects", "count", WEIGHT_COUNT},       {"inuse_space", "bytes", WEIGHT_UNFREED},
    {"peak_space", "bytes", WEIGHT_PEAK},           {"copied_space", "bytes", WEIGHT_COPIED},
};

struct string {
    struct table_entry entry;
    const char *key;
    size_t position; // from 1, so that 0 is new
};

struct function {
    struct table_entry entry;
    struct {
        int64_t name, file;
    } key;
    Pprof__Function message;
};

struct mapping {
    struct table_entry entry;
    const struct place *key;
    Pprof__Mapping message;
};

struct writer {
    struct table texts, string_table, function_table, mapping_table;
    text_list strings;
    VECTOR(Pprof__Function *) functions;
    VECTOR(Pprof__Mapping *) mappings;
};

// pprof prints names as they are, so they are made safe for a terminal here.
static int64_t add_string(struct writer *writer, const char *text) {
    text = text_intern(&writer->texts, text ? text_printable(text) : "");
    struct string *string = TABLE_GET(&writer->string_table, struct string, text);
    if (!string->position) {
        VECTOR_PUSH(writer->strings, text);
        string->position = writer->strings.count;
    }
    return (int64_t)string->position - 1;
}

static uint64_t add_function(struct writer *writer, const struct location *location) {
    int64_t name =
        add_string(writer, location->function ? location->function : location_text(location));
    int64_t file = add_string(writer, location->file);
    Pprof__Function *function =
        &TABLE_GET(&writer->function_table, struct function, name, file)->message;
    if (function->id) return function->id;
    pprof__function__init(function);
    VECTOR_PUSH(writer->functions, function);
    function->name = name;
    function->file = file;
    return function->id = writer->functions.count;
}

// The flags keep pprof from looking for the binary, and naming the frames anew from another build.
static Pprof__Mapping *add_mapping(struct writer *writer, const struct place *place) {
    Pprof__Mapping *mapping = &TABLE_GET(&writer->mapping_table, struct mapping, place)->message;
    if (mapping->id) return mapping;
    pprof__mapping__init(mapping);
    VECTOR_PUSH(writer->mappings, mapping);
    mapping->id = writer->mappings.count;
    mapping->limit = 1;
    mapping->path = add_string(writer, place->path);
    mapping->build_id = add_string(writer, place->record.build_id_size ? place->key : NULL);
    mapping->has_functions = mapping->has_files = true;
    mapping->has_lines = mapping->has_inlined_frames = true;
    return mapping;
}

static Pprof__Location *make_location(struct writer *writer, const struct frame *frame,
                                      uint64_t id) {
    Pprof__Location *message = NEW(Pprof__Location);
    pprof__location__init(message);
    message->id = id;
    if (frame->key.place && frame->key.place->record.kind == FORMAT_NATIVE) {
        Pprof__Mapping *mapping = add_mapping(writer, frame->key.place);
        mapping->limit = MAX(mapping->limit, frame->key.offset + 1);
        message->mapping_id = mapping->id;
        message->address = frame->key.offset;
    }
    message->lines = NEW_ARRAY(Pprof__Line *, frame->locations.count);
    VECTOR_EACH (location, frame->locations) {
        Pprof__Line *line = message->lines[message->n_lines++] = NEW(Pprof__Line);
        pprof__line__init(line);
        line->function_id = add_function(writer, location);
        line->number = location->line;
    }
    return message;
}

static Pprof__Sample *make_sample(const struct sample *sample) {
    Pprof__Sample *message = NEW(Pprof__Sample);
    pprof__sample__init(message);
    message->location_ids = sample->frames;
    message->n_location_ids = sample->depth;
    message->values = NEW_ARRAY(int64_t, LENGTH(sample_types));
    message->n_values = LENGTH(sample_types);
    for (size_t i = 0; i < LENGTH(sample_types); i++)
        message->values[i] =
            (int64_t)(sample_types[i].weight == WEIGHT_COUNT
                          ? sample->counters->unfreed_blocks
                          : counters_weight(sample->counters, sample_types[i].weight));
    return message;
}

static Pprof__SampleType *make_type(struct writer *writer, const char *name, const char *unit) {
    Pprof__SampleType *type = NEW(Pprof__SampleType);
    pprof__sample_type__init(type);
    type->name = add_string(writer, name);
    type->unit = add_string(writer, unit);
    return type;
}

static void add_types(struct writer *writer, Pprof__Profile *profile, enum weight sort) {
    profile->sample_types = NEW_ARRAY(Pprof__SampleType *, LENGTH(sample_types));
    profile->n_sample_types = LENGTH(sample_types);
    for (size_t i = 0; i < LENGTH(sample_types); i++) {
        profile->sample_types[i] = make_type(writer, sample_types[i].name, sample_types[i].unit);
        if (sample_types[i].weight == sort)
            profile->default_sample_type = profile->sample_types[i]->name;
    }
    profile->period_type = make_type(writer, "space", "bytes");
    profile->period = 1;
}

static void add_comments(struct writer *writer, Pprof__Profile *profile, const struct model *model,
                         const struct view *view) {
    const struct process *named = model->summary.main;
    VECTOR(int64_t) comments = {0};
    VECTOR_PUSH(comments,
                add_string(writer, process_command_text(named, view->shows_command_lines)));
    if (view->pool) VECTOR_PUSH(comments, add_string(writer, text_format("Pool %s", view->pool)));
    VECTOR_EACH (notice, model->notices) VECTOR_PUSH(comments, add_string(writer, notice->text));
    profile->comments = comments.items;
    profile->n_comments = comments.count;
}

static void add_samples(struct writer *writer, Pprof__Profile *profile, struct samples samples) {
    profile->samples = NEW_ARRAY(Pprof__Sample *, samples.stacks.count);
    VECTOR_EACH (sample, samples.stacks)
        profile->samples[profile->n_samples++] = make_sample(sample);
    profile->locations = NEW_ARRAY(Pprof__Location *, samples.frames.count);
    profile->n_locations = samples.frames.count;
    for (size_t i = 0; i < samples.frames.count; i++)
        profile->locations[i] = make_location(writer, samples.frames.items[i], i + 1);
}

static void write_compressed(FILE *out, const Pprof__Profile *profile) {
    size_t size = pprof__profile__get_packed_size(profile);
    if (size > INT32_MAX) fail("pprof's format holds at most 2 GB; narrow it with --process");
    uint8_t *packed = NEW_ARRAY(uint8_t, size);
    z_stream stream = {.next_in = packed, .avail_in = pprof__profile__pack(profile, packed)};
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, GZIP_WINDOW, GZIP_MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        fail("out of memory");
    stream.avail_out = deflateBound(&stream, size);
    uint8_t *compressed = stream.next_out = NEW_ARRAY(uint8_t, stream.avail_out);
    deflate(&stream, Z_FINISH);
    fwrite(compressed, 1, stream.total_out, out);
    deflateEnd(&stream);
}

void render_pprof(FILE *out, const struct model *model, const struct view *view) {
    struct writer writer = {0};
    Pprof__Profile profile = PPROF__PROFILE__INIT;
    const struct process *named = model->summary.main;
    const struct format_header *header = &named->recording.header;
    add_string(&writer, "");
    // pprof takes the first mapping for the program.
    if (header->executable) add_mapping(&writer, named->places[header->executable - 1]);
    add_types(&writer, &profile, model->selection->sort);
    add_comments(&writer, &profile, model, view);
    add_samples(&writer, &profile, samples_gather(model, view->pool));
    profile.start_ns = (int64_t)header->start_time_ns;
    profile.duration_ns = (int64_t)model->summary.wall_ns;
    profile.mappings = writer.mappings.items;
    profile.n_mappings = writer.mappings.count;
    profile.functions = writer.functions.items;
    profile.n_functions = writer.functions.count;
    profile.strings = (char **)writer.strings.items;
    profile.n_strings = writer.strings.count;
    write_compressed(out, &profile);
}
