load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/bazel:flags.bzl", "COPTS")

cc_library(
    name = "render",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    copts = COPTS,
    visibility = [
        "//report:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//report/analysis",
        "//report/page",
        "//report/render/pprof",
    ],
)
