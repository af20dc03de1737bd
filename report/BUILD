load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library")
load("//tools/bazel:flags.bzl", "LINKOPTS")

exports_files(["version.h"])

cc_library(
    name = "version",
    hdrs = ["version.h"],
    visibility = ["//report/commands:__pkg__"],
)

cc_binary(
    name = "heapshape",
    data = ["//preload:libheapshape.so"],
    linkopts = LINKOPTS,
    visibility = ["//visibility:public"],
    deps = ["//report/commands"],
)
