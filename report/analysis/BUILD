load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/bazel:flags.bzl", "COPTS")

cc_library(
    name = "analysis",
    srcs = glob(["**/*.c"]),
    hdrs = glob(["**/*.h"]),
    copts = COPTS,
    linkopts = ["-lm"],
    visibility = [
        "//report:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = ["//report/symbols"],
)
