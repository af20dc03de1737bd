load("@rules_cc//cc:defs.bzl", "cc_library")

genrule(
    name = "generate",
    srcs = ["profile.proto"],
    outs = [
        "profile.pb-c.c",
        "profile.pb-c.h",
    ],
    cmd = "protoc-c --c_out=$(GENDIR) $(location profile.proto)",
)

cc_library(
    name = "pprof",
    srcs = ["profile.pb-c.c"],
    hdrs = ["profile.pb-c.h"],
    linkopts = [
        "-lprotobuf-c",
        "-lz",
    ],
    visibility = ["//report/render:__pkg__"],
)
