load("@rules_cc//cc:defs.bzl", "cc_binary")
load("//tools/bazel:flags.bzl", "COPTS", "LINKOPTS")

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
    "growth",
    "nodes",
    "pixels",
    "points",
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
