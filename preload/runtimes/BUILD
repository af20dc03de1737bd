load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/bazel:folder.bzl", "recorder_folder")

# What each runtime's folder builds on.
cc_library(
    name = "runtime",
    hdrs = ["runtime.h"],
    visibility = [":__subpackages__"],
    deps = ["//preload/allocators"],
)

recorder_folder(
    exclude = ["runtime.h"],
    deps = ["//preload/runtimes/python"],
)
