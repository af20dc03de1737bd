#include "report/analysis/roles.h"

#include <inttypes.h>

#include "report/symbols/demangle.h"

enum { LONGEST_FUNCTION = 80 };

#define ALLOCATOR_NAME "(malloc|calloc|realloc|reallocarray|strdup|strndup|memdup|memalign)"

// A name alone makes a wrapper, so the list errs on the side of leaving functions out.
static struct pattern wrappers = {
    .source = "^(operator new.*|(__rustc::)?__(rust|rdl|rg)_(alloc|alloc_zeroed|realloc)"
              "|([A-Za-z0-9_]+::)*(_*(x|e|z|ck|my|safe|sane|checked|must|try|mem|wrap)_?"
              "|g_|g_try_|av_|ruby_x|do_x|ztry|CRYPTO_|uv__|OPENSSL_|apr_|SDL_|xml)" ALLOCATOR_NAME
              "[0z]?(_n|_array|_gently|_usable|_internal|_usable_internal)?"
              "|" ALLOCATOR_NAME "(_or_die|_or_exit|_or_abort|_checked|_safe|_wrapper)?"
              "|x(alloc|nmalloc|nrealloc|2realloc|2nrealloc|zalloc|palloc|asprintf|vasprintf)"
              "|sh_x(malloc|realloc)|CRYPTO_zalloc|ngx_(alloc|calloc|memalign)"
              "|jv_mem_[a-z_]+|l_alloc|luaM_[a-z]+_|luaC_newobj|(first)?try(again)?alloc|tryagain"
              "|sqlite3(Mem|Db)?(Malloc|Realloc)[A-Za-z]*|sqlite3_(malloc|realloc)(64)?"
              "|sqlite3DbStrN?Dup|db(MallocRaw|Realloc)Finish|mallocWithAlarm"
              "|Perl_safesys(m|c|re)alloc|Perl_save(pv|pvn|sharedpv)"
              "|_?Py(Mem|Object)_(Debug)?(Raw)?(Malloc|Calloc|Realloc|Alloc)"
              "|xcallocator<.*>::data_alloc|_obstack_(newchunk|begin|begin_1)|call_chunkfun"
              "|_obstack_begin_worker|heapshape_pool_(alloc|resize))$"};

static struct pattern library_files = {
    .source = "/include/(.*/)?c\\+\\+/|/libstdc\\+\\+-v3/|^/usr/include/([^/]+/)?bits/"
              "|^/rustc/|^/rust/deps/|/rustlib/|^/usr/src/rustc-|^/cargo/registry/"
              "|(^|/)library/(core|alloc|std)/src/|/hashbrown(-[0-9.]+)?/src/"};

// Only where the file is unknown: programs have namespaces called `core`, and specialise `std::`.
static struct pattern library_functions[LANGUAGE_COUNT] = {
    [LANGUAGE_C] = {.source = "^(_start|__libc_csu_init)$"},
    [LANGUAGE_CXX] = {.source = "^(std|__gnu_cxx|__cxxabiv1)::"},
    [LANGUAGE_RUST] = {.source = "^<?&?(mut )?(core|alloc|std|hashbrown)::"
                                 "|^<[^:]* as (core|alloc|std)::"},
};

const char *location_address(const struct location *location) {
    const struct place *place = location->frame->key.place;
    if (!place || place->record.kind != FORMAT_NATIVE) return NULL;
    return text_format("%s+0x%" PRIx64, place->name, location->frame->key.offset);
}

bool location_matches(const struct location *location, struct pattern *pattern) {
    return pattern_matches(pattern, location->function) ||
           pattern_matches(pattern, location->file) ||
           pattern_matches(pattern, location_address(location));
}

const char *location_text(const struct location *location) {
    const char *place = location_address(location);
    if (location->file) place = text_base_name(location->file);
    if (location->file && location->line) place = text_format("%s:%u", place, location->line);
    if (!location->function) return place ? place : "[unknown]";
    const char *function = text_clipped(demangle_shorten(location->function), LONGEST_FUNCTION);
    if (!place) return function;
    return location->file ? text_format("%s in %s", place, function)
                          : text_format("%s (%s)", function, place);
}

static bool is_library(const struct location *location) {
    const struct place *place = location->frame->key.place;
    if (!place) return frame_is_gap(location->frame) || frame_is_interpreter(location->frame);
    if (place->is_runtime) return true;
    if (location->file) return pattern_matches(&library_files, location->file);
    struct pattern *functions = &library_functions[location->language];
    return functions->source && pattern_matches(functions, location->function);
}

static enum role find_role(const struct location *location, const struct selection *selection) {
    if (location->language != LANGUAGE_PYTHON && pattern_matches(&wrappers, location->function))
        return ROLE_WRAPPER;
    VECTOR_EACH (pattern, selection->skip)
        if (location_matches(location, *pattern)) return ROLE_WRAPPER;
    return is_library(location) ? ROLE_LIBRARY : ROLE_USER;
}

enum role role_of(const struct location *location, const struct selection *selection) {
    if (!location->role) ((struct location *)location)->role = find_role(location, selection);
    return location->role;
}
