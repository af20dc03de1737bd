#include "report/languages/libraries.h"

#include "report/base/pattern.h"
#include "report/base/text.h"

#define ALLOCATOR_NAME "(malloc|calloc|realloc|reallocarray|strdup|strndup|memdup|memalign)"

// The list errs on the side of leaving functions out.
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

bool libraries_is_wrapper(const char *function) { return pattern_matches(&wrappers, function); }

bool libraries_is_allocator_entry(const char *function) {
    return function && strstr(function, "alloc") &&
           (strstr(function, "::GlobalAlloc>::") ||
            (strstr(function, "__r") && libraries_is_wrapper(function)));
}

bool libraries_is_dependency(const char *binary, const char *file) {
    static struct pattern installed = {
        .source = "^(/usr)?/(lib(64|exec)?|s?bin)/|/(site|dist)-packages/|^/nix/store/|"
                  "/envs/[^/]+/lib/|(conda|forge|mamba)[0-9]*/lib/|/vcpkg_installed/"};
    static struct pattern sources = {
        .source =
            "^/usr/(local/)?include/|^/usr/(lib|share)/|^/nix/store/|/\\.cargo/(registry|git)/|/"
            "\\.conan2?/|"
            "/envs/[^/]+/include/|(^|/"
            ")(third[-_]?party|3rd[-_]?party|thirdParty|ThirdParty|vendor(ed)?|extern(al|als)?|"
            "_?deps|subprojects|vcpkg_installed|node_modules)/|-[0-9]+\\.[0-9]+\\.[0-9]+[^/]*/src/"
            ".*\\.rs$"};
    if (pattern_matches(&installed, binary)) return true;
    return file ? pattern_matches(&sources, file) : text_has_prefix(binary, "/usr/local/lib");
}

// The last part of the name: that of a constructor is its class's.
static const char *own_name(const char *function, const char **scope) {
    const char *name = *scope = function;
    for (int depth = 0; *function; function++) {
        depth += (*function == '<') - (*function == '>');
        if (depth > 0 || !text_has_prefix(function, "::") || function[2] == '<') continue;
        *scope = name;
        name = function + 2;
    }
    return name;
}

bool libraries_hands_over(const char *function) {
    static struct pattern makers = {.source =
                                        "[Nn]ew|[Dd]up|[Cc]reate|[Aa]lloc|printf|[Cc]lone|[Cc]opy|["
                                        "Ff]ormat|[Mm]ake|[Ii]nit|[Aa]ppend|prepend|[Ii]nsert|"
                                        "[Aa]dd|[Pp]ush|emplace|concat|join|split|reserve|resize|^"
                                        "operator|^to_|^from$|with_capacity"};
    if (!function) return false;
    const char *scope, *name = own_name(function, &scope);
    size_t length = strcspn(name, "<");
    bool is_constructor =
        scope != name && strncmp(scope, name, length) == 0 && strchr(":<", scope[length]);
    return is_constructor || pattern_matches(&makers, text_format("%.*s", (int)length, name));
}

bool libraries_copies(const char *function) {
    static struct pattern copiers = {
        .source = "(^|_)(copy|clone|duplicate|memdup2?)(_|$)|[a-z_](Copy|Clone|Duplicate)"};
    const char *scope;
    return function && pattern_matches(&copiers, own_name(function, &scope));
}

bool libraries_takes_back(const char *function) {
    static struct pattern destroyers = {.source =
                                            "~|[Ff]ree|[Dd]estroy|[Uu]nref|[Dd]elete|drop|[Ff]inal|"
                                            "[Rr]elease|[Cc]lose|[Dd]ispose|decref|cleanup"};
    const char *scope;
    return function && pattern_matches(&destroyers, own_name(function, &scope));
}

const char *libraries_suballocator(const char *function, const char *callee) {
    if (!function) return NULL;
    if (strcmp(function, "g_slice_alloc") == 0 && !(callee && strcmp(callee, "g_malloc") == 0))
        return "GLib's slice allocator cuts its blocks from slabs, so they are not seen one by "
               "one. Run with G_SLICE=always-malloc.";
    if (text_has_prefix(function, "__gnu_cxx::__pool_alloc_base::"))
        return "libstdc++'s pool allocator cuts its blocks from slabs, so they are not seen one by "
               "one. Run with GLIBCXX_FORCE_NEW=1.";
    return NULL;
}
