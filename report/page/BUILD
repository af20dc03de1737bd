load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/bazel:flags.bzl", "COPTS")

PAGE_FILES = glob([
    "*.css",
    "*.html",
    "*.js",
])

genrule(
    name = "embed_files",
    srcs = PAGE_FILES,
    outs = ["files.c"],
    cmd = "$(location embed.sh) $(SRCS) > $@",
    tools = ["embed.sh"],
)

cc_library(
    name = "page",
    srcs = ["files.c"],
    hdrs = ["files.h"],
    copts = COPTS,
    visibility = ["//report/render:__pkg__"],
)
