load("//tools/bazel:folder.bzl", "report_folder")

report_folder(
    deps = ["//report/compare", "//report/page", "//report/render/pprof", "//report/views"],
)
