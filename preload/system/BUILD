load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/bazel:flags.bzl", "RECORDER_COPTS")
load("//tools/bazel:folder.bzl", "recorder_folder")

recorder_folder(
    exclude = ["strings.c"],
    deps = [],
)

# Our own memcpy and its kin, apart so that unit tests keep libc's.
cc_library(
    name = "strings",
    srcs = ["strings.c"],
    copts = RECORDER_COPTS + ["-fno-builtin"],
    linkstatic = True,
    visibility = ["//preload/entry:__pkg__"],
    alwayslink = True,
)
