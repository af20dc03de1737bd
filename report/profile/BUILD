load("//tools/bazel:folder.bzl", "report_folder")

report_folder(
    linkopts = ["-lz"],
    deps = ["//report/languages"],
)
