load("@rules_shell//shell:sh_binary.bzl", "sh_binary")

INSTALLED = [
    "//report:heapshape",
    "//preload:libheapshape.so",
    "//preload:heapshape.h",
    "tools/packaging/heapshape.1",
    "tools/packaging/heapshape.bash",
]

# bazel run //:install -- PREFIX
sh_binary(
    name = "install",
    srcs = ["tools/install"],
    data = INSTALLED,
)
