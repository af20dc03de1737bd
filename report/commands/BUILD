load("//tools/bazel:folder.bzl", "report_folder")

report_folder(
    deps = ["//docs:findings", "//report:version", "//report/render", "//report/run"],
)
