#include "report/profile/profile.h"

#include <inttypes.h>
#include <stdio.h>

#include "report/base/pattern.h"

enum { NODES_PER_SLAB = 2048 };

// Most nodes have one child, which then needs no entry here.
struct child {
    struct table_entry entry;
    struct {
        const struct node *parent;
        const struct frame *frame;
    } key;
    struct node *node;
};

struct profile *profile_new(void) {
    struct profile *profile = NEW(struct profile);
    VECTOR_PUSH(profile->layers, NULL);
    return profile;
}

const char *profile_intern(struct profile *profile, const char *bytes) {
    return text_intern(&profile->strings, text_valid(bytes));
}

static bool is_runtime(const struct place *place) {
    static struct pattern runtimes = {
        .source = "^(ld-linux|linux-vdso|libstd-|lib(c|m|dl|rt|pthread|resolv|nss_[a-z]+|gcc_s|"
                  "stdc\\+\\+|c\\+\\+|c\\+\\+abi|heapshape|jemalloc|tcmalloc[a-z_]*|"
                  "mimalloc[a-z-]*)\\.so)"};
    return place->record.kind == FORMAT_NATIVE && pattern_matches(&runtimes, place->name);
}

static void classify_for_runtime(struct place *place, struct runtime *runtime) {
    bool is_native = place->record.kind == FORMAT_NATIVE;
    place->is_installed |= pattern_matches(
        is_native ? &runtime->installed_binaries : &runtime->installed_scripts, place->path);
    if (is_native && pattern_matches(&runtime->binaries, place->name))
        place->interpreter_of = runtime;
}

static const char *place_key(const struct recording *recording, const struct format_place *record) {
    const char *path = recording_text(recording, record->path);
    if (record->kind != FORMAT_NATIVE)
        return text_format("%s in %s", recording_text(recording, record->function), path);
    if (!record->build_id_size)
        return text_format("%s %" PRIu64 " %" PRIu64, path, record->file_size, record->modified_ns);
    char *hex = NEW_ARRAY(char, 2 * sizeof record->build_id + 1);
    for (size_t i = 0; i < record->build_id_size; i++)
        sprintf(hex + 2 * i, "%02x", record->build_id[i]);
    return hex;
}

static struct place *add_place(struct profile *profile, const struct recording *recording,
                               const struct format_place *record) {
    const char *key = profile_intern(profile, place_key(recording, record));
    struct place *place = TABLE_GET(&profile->places, struct place, key);
    place->directory = profile->directories.count;
    if (!place->path || recording->header.start_time_ns < place->first_seen_ns)
        place->first_seen_ns = recording->header.start_time_ns;
    const char *path = recording_text(recording, record->path);
    if (place->path && strcmp(path, place->raw_path) != 0) VECTOR_PUSH(place->copies, path);
    if (place->path) return place;
    place->record = *record;
    place->raw_path = path;
    place->path = profile_intern(profile, place->raw_path);
    place->name = text_base_name(place->path);
    place->is_runtime = is_runtime(place);
    for (enum language_id id = 0; id < LANGUAGE_COUNT; id++)
        if (languages[id]->runtime) classify_for_runtime(place, languages[id]->runtime);
    if (record->kind != FORMAT_NATIVE)
        place->function = profile_intern(profile, recording_text(recording, record->function));
    return place;
}

// There are a hundred times more nodes than frames, so a look here spares most of the hashing.
static struct frame *find_frame(struct profile *profile, struct place *place, uint64_t offset) {
    struct frame **recent = &profile->recent_frames[offset % LENGTH(profile->recent_frames)];
    if (!*recent || (*recent)->key.place != place || (*recent)->key.offset != offset)
        *recent = TABLE_GET(&profile->frames, struct frame, place, offset);
    return *recent;
}

static const char *marker_name(uint64_t marker) {
    const struct runtime *runtime = marker - MARKER_INTERPRETERS < LANGUAGE_COUNT
                                        ? languages[marker - MARKER_INTERPRETERS]->runtime
                                        : NULL;
    if (runtime) return runtime->marker;
    switch (marker) {
    case FORMAT_CUT: return "[deeper frames cut]";
    case FORMAT_FOLDED: return "[recursion folded]";
    case FORMAT_THINNED: return "[recursion left out]";
    default: return "[unknown code]";
    }
}

static struct frame *add_frame(struct profile *profile, struct place *place, uint64_t offset) {
    struct frame *frame = find_frame(profile, place, offset);
    frame->directory = profile->directories.count;
    if (frame->locations.count) return frame;
    struct location location = {.frame = frame};
    if (!place) location.function = marker_name(offset);
    VECTOR_PUSH(frame->locations, location);
    if (place) VECTOR_PUSH(place->frames, frame);
    return frame;
}

static struct node *add_node(struct profile *profile, struct node *parent, struct frame *frame) {
    struct node **slot = parent ? &parent->first_child : NULL;
    if (!slot || (*slot && (*slot)->frame != frame))
        slot = &TABLE_GET(&profile->children, struct child, parent, frame)->node;
    if (*slot) return *slot;
    if (profile->nodes.count % NODES_PER_SLAB == 0)
        *slot = NEW_ARRAY(struct node, NODES_PER_SLAB);
    else
        *slot = profile->nodes.items[profile->nodes.count - 1] + 1;
    **slot = (struct node){parent, frame, .index = profile->nodes.count};
    const struct place *place = frame->key.place;
    (*slot)->is_in_script = (parent && parent->is_in_script) ||
                            (place && languages[language_of_place(place->record.kind)]->runtime);
    VECTOR_PUSH(profile->nodes, *slot);
    return *slot;
}

// The marker for a followed runtime's own frame; NULL for any other frame.
static struct frame *interpreter_marker(const struct profile *profile,
                                        const struct process *process, const struct place *place,
                                        uint64_t offset) {
    for (enum language_id id = 0; id < LANGUAGE_COUNT; id++) {
        const struct runtime *runtime = languages[id]->runtime;
        if (!runtime || !(process->recording.header.conditions & runtime->followed)) continue;
        if (place ? place->interpreter_of == runtime : offset >= FORMAT_INSTRUCTION)
            return profile->interpreters[id];
    }
    return NULL;
}

// Below a script's frame, the interpreter's own are left out. Elsewhere a run of them becomes one.
static struct node *node_for(struct profile *profile, const struct process *process,
                             const struct format_node *record, struct node *parent) {
    struct place *place = record->place ? process->places[record->place - 1] : NULL;
    struct frame *marker = interpreter_marker(profile, process, place, record->offset);
    if (!marker) return add_node(profile, parent, add_frame(profile, place, record->offset));
    if (parent && (parent->is_in_script || parent->frame == marker)) return parent;
    return add_node(profile, parent, marker);
}

static const struct stack *add_stack(struct profile *profile, struct node *leaf, uint32_t layer) {
    for (const struct stack *stack = leaf->stacks; stack; stack = stack->next_at_leaf)
        if (stack->layer == layer) return stack;
    struct stack *stack = NEW(struct stack);
    *stack = (struct stack){leaf, layer, profile->stacks.count, leaf->stacks};
    VECTOR_PUSH(profile->stacks, stack);
    return leaf->stacks = stack;
}

// Pools of one name are one, whichever process they are in.
static uint32_t add_layer(struct profile *profile, const char *name) {
    name = profile_intern(profile, name);
    for (uint32_t layer = 1; layer < profile->layers.count; layer++)
        if (profile->layers.items[layer] == name) return layer;
    VECTOR_PUSH(profile->layers, name);
    return profile->layers.count - 1;
}

static void add_layers(struct profile *profile, struct process *process) {
    const struct recording *recording = &process->recording;
    const char *names[FORMAT_LAYERS] = {0};
    VECTOR_EACH (layer, recording->layers)
        names[layer->layer] = recording_text(recording, layer->name);
    VECTOR_EACH (site, recording->sites)
        if (site->layer && !process->layers[site->layer])
            process->layers[site->layer] =
                add_layer(profile, names[site->layer] ? names[site->layer] : "unnamed");
}

static void add_stacks(struct profile *profile, struct process *process) {
    struct recording *recording = &process->recording;
    struct node **nodes = NEW_ARRAY(struct node *, recording->nodes.count + 1);
    uint32_t *instructions = NEW_ARRAY(uint32_t, recording->nodes.count + 1);
    for (size_t i = 0; i < recording->nodes.count; i++) {
        const struct format_node *node = &recording->nodes.items[i];
        bool is_instruction = !node->place && node->offset >= FORMAT_INSTRUCTION;
        instructions[i + 1] = is_instruction ? node->offset : instructions[node->parent];
        nodes[i + 1] = node_for(profile, process, node, nodes[node->parent]);
    }
    process->site_stacks = NEW_ARRAY(const struct stack *, recording->sites.count);
    process->site_instructions = NEW_ARRAY(uint32_t, recording->sites.count);
    for (size_t i = 0; i < recording->sites.count; i++) {
        const struct format_site *site = &recording->sites.items[i];
        if (!site->subject) continue;
        const struct format_site *owner =
            site->is_remote ? &recording->sites.items[site->subject - 1] : site;
        process->site_stacks[i] =
            add_stack(profile, nodes[owner->subject], process->layers[owner->layer]);
        process->site_instructions[i] = instructions[owner->subject];
    }
    process->site_releases = NEW_ARRAY(const struct node *, recording->sites.count);
    VECTOR_EACH (release, recording->releases)
        process->site_releases[release->site - 1] = nodes[release->node];
    memory_free(instructions);
    memory_free(nodes);
    memory_free(recording->nodes.items);
    memset(&recording->nodes, 0, sizeof recording->nodes);
}

static void add_command(struct profile *profile, struct process *process) {
    const struct format_header *header = &process->recording.header;
    const char *start = recording_text(&process->recording, header->command);
    for (const char *word = start; word < start + header->command_size; word += strlen(word) + 1)
        VECTOR_PUSH(process->command, text_valid(word));
    process->program = profile_intern(profile, header->program);
    if (!process->command.count) VECTOR_PUSH(process->command, process->program);
}

const char *process_command_text(const struct process *process, bool has_arguments) {
    text_list words = {0};
    VECTOR_PUSH(words, process->program);
    for (size_t i = 1; has_arguments && i < process->command.count; i++)
        VECTOR_PUSH(words, text_quoted(process->command.items[i]));
    return text_join(words, " ");
}

void profile_add_process(struct profile *profile, struct process *process) {
    const struct recording *recording = &process->recording;
    add_command(profile, process);
    process->places = NEW_ARRAY(struct place *, recording->places.count);
    for (size_t i = 0; i < recording->places.count; i++)
        process->places[i] = add_place(profile, recording, &recording->places.items[i]);
    add_layers(profile, process);
    for (enum language_id id = 0; id < LANGUAGE_COUNT; id++)
        if (languages[id]->runtime)
            profile->interpreters[id] = add_frame(profile, NULL, MARKER_INTERPRETERS + id);
    add_stacks(profile, process);
    VECTOR_EACH (pointers, recording->pointers)
        if (pointers->holder_kind == FORMAT_HELD_BY_STATIC && pointers->target)
            add_frame(profile, process->places[pointers->holder - 1], pointers->holder_offset)
                ->is_data = true;
    VECTOR_PUSH(profile->processes, process);
}

struct frame *profile_data_frame(const struct profile *profile, const struct process *process,
                                 const struct format_pointers *pointers) {
    return TABLE_FIND(&profile->frames, struct frame, process->places[pointers->holder - 1],
                      pointers->holder_offset);
}
