load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library")
load("//tools/bazel:flags.bzl", "LINKOPTS", "RECORDER_LINKOPTS")

exports_files([
    "exports.lds",
    "heapshape.h",
])

# All that report/ may see of the recorder.
cc_library(
    name = "format",
    hdrs = ["format.h"],
    visibility = [
        "//preload:__subpackages__",
        "//report:__subpackages__",
        "//tests:__subpackages__",
    ],
)

cc_library(
    name = "heapshape_h",
    hdrs = ["heapshape.h"],
    strip_include_prefix = ".",
    visibility = ["//visibility:public"],
)

cc_library(
    name = "interface",
    hdrs = ["heapshape.h"],
    visibility = ["//preload/entry:__pkg__"],
)

cc_binary(
    name = "libheapshape.so",
    linkopts = LINKOPTS + RECORDER_LINKOPTS,
    linkshared = True,
    visibility = ["//visibility:public"],
    deps = [
        ":exports.lds",
        "//preload/entry",
    ],
)
