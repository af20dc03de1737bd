load("@rules_cc//cc:defs.bzl", "cc_binary")
load("//tools/bazel:flags.bzl", "COPTS", "LINKOPTS", "WARNINGS")

package(default_visibility = ["//visibility:public"])

exports_files(glob(["*.py"]))

[cc_binary(
    name = name,
    srcs = [
        name + ".c",
        "demo.h",
    ],
    copts = COPTS,
    linkopts = LINKOPTS,
) for name in [
    "capacity",
    "growth",
    "names",
    "nodes",
    "pixels",
    "points",
    "scratch",
    "slices",
    "unions",
]]

cc_binary(
    name = "collector",
    srcs = [
        "collector.c",
        "demo.h",
    ],
    copts = COPTS,
    linkopts = LINKOPTS,
    deps = ["//preload:heapshape_h"],
)

cc_binary(
    name = "parameters",
    srcs = [
        "demo.h",
        "parameters.cc",
    ],
    copts = WARNINGS,
    linkopts = LINKOPTS,
)
