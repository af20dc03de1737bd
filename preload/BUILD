load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library")
load("//tools/bazel:flags.bzl", "LINKOPTS", "RECORDER_COPTS", "RECORDER_LINKOPTS")

exports_files([
    "exports.lds",
    "heapshape.h",
])

# All that report/ may see of the recorder.
cc_library(
    name = "format",
    hdrs = ["format.h"],
    visibility = [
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

# The parts share hidden symbols, so none can be a shared library by itself.

# What the recorder uses in place of libc.
cc_library(
    name = "system",
    srcs = glob(
        ["system/*.c"],
        exclude = ["system/strings.c"],
    ),
    hdrs = glob(["system/*.h"]),
    copts = RECORDER_COPTS,
    linkstatic = True,
    visibility = ["//tests:__subpackages__"],
)

cc_library(
    name = "strings",
    srcs = ["system/strings.c"],
    copts = RECORDER_COPTS + ["-fno-builtin"],
    linkstatic = True,
    alwayslink = True,
)

cc_library(
    name = "block_map",
    srcs = ["heap/block_map.c"],
    hdrs = ["heap/block_map.h"],
    copts = RECORDER_COPTS,
    linkstatic = True,
    visibility = ["//tests:__subpackages__"],
    deps = [
        ":format",
        ":system",
    ],
)

cc_library(
    name = "recorder",
    srcs = glob(
        ["**/*.c"],
        exclude = [
            "heap/block_map.c",
            "system/**",
        ],
    ),
    hdrs = glob(["**/*.h"]),
    copts = RECORDER_COPTS,
    linkstatic = True,
    visibility = ["//tests:__subpackages__"],
    deps = [
        ":block_map",
        ":format",
        ":strings",
        ":system",
    ],
    alwayslink = True,
)

cc_binary(
    name = "libheapshape.so",
    linkopts = LINKOPTS + RECORDER_LINKOPTS,
    linkshared = True,
    visibility = ["//visibility:public"],
    deps = [
        ":exports.lds",
        ":recorder",
    ],
)
