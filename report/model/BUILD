load("//tools/bazel:folder.bzl", "report_folder")

report_folder(
    linkopts = ["-lm"],
    deps = ["//report/symbols"],
)
