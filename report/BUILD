load("@rules_cc//cc:defs.bzl", "cc_binary")
load("//tools/bazel:flags.bzl", "COPTS", "LINKOPTS")

exports_files(["version.h"])

cc_binary(
    name = "heapshape",
    srcs = glob([
        "*.c",
        "*.h",
    ]),
    copts = COPTS,
    data = ["//preload:libheapshape.so"],
    linkopts = LINKOPTS,
    visibility = ["//visibility:public"],
    deps = [
        "//docs:findings",
        "//report/render",
        "//report/run",
    ],
)
