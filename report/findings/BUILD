load("//tools/bazel:folder.bzl", "report_folder")

report_folder(deps = ["//report/model"])
