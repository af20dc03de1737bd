load("@rules_shell//shell:sh_binary.bzl", "sh_binary")

INSTALLED = [
    "//report:heapshape",
    "//preload:libheapshape.so",
    "//preload:heapshape.h",
]

# bazel run //:install -- PREFIX
sh_binary(
    name = "install",
    srcs = ["tools/install"],
    data = INSTALLED,
)
