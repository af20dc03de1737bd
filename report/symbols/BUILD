load("//tools/bazel:folder.bzl", "report_folder")

report_folder(
    linkopts = ["-ldw", "-lelf", "-liberty", "-ljansson"],
    deps = ["//report/profile"],
)
