"""Compiler flags for all of the project's C."""

WARNINGS = ["-Wall", "-Wextra", "-Wshadow"]

COPTS = WARNINGS + [
    "-std=gnu11",
    "-D_GNU_SOURCE",
    "-Wstrict-prototypes",
    "-Wmissing-prototypes",
]

# The recorder runs inside other people's programs. It exports only its hooks, and calls nothing
# behind its own back: no fortified variants, no stack protector, no malloc folded into calloc.
RECORDER_COPTS = COPTS + [
    "-fvisibility=hidden",
    "-ftls-model=initial-exec",
    "-fomit-frame-pointer",
    "-fno-tree-slp-vectorize",
    "-fno-stack-protector",
    "-fno-plt",
    "-U_FORTIFY_SOURCE",
    "-fno-builtin-malloc",
    "-fno-builtin-realloc",
    "-fno-builtin-free",
]

# Bazel's toolchain adds -lstdc++ -lm to every link.
LINKOPTS = ["-Wl,--as-needed", "-Wl,--build-id"]

# Lazy binding would enter the loader from inside malloc.
RECORDER_LINKOPTS = ["-Wl,-z,now", "-Wl,-z,defs", "-Wl,--version-script=$(location //preload:exports.lds)"]
