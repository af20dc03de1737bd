load("//tools/bazel:folder.bzl", "recorder_folder")

recorder_folder(deps = ["//preload:format", "//preload/system"])
