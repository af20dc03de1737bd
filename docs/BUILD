load("@rules_cc//cc:defs.bzl", "cc_library")

# `heapshape explain` embeds this page.
cc_library(
    name = "findings",
    textual_hdrs = ["findings.md"],
    visibility = ["//report/commands:__pkg__"],
)
