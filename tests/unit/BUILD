load("@rules_cc//cc:defs.bzl", "cc_test")
load("//tools/bazel:flags.bzl", "COPTS", "LINKOPTS")

cc_test(
    name = "block_map_test",
    size = "small",
    srcs = ["block_map_test.c"],
    copts = COPTS,
    linkopts = LINKOPTS + ["-lcmocka"],
    linkstatic = True,
    tags = ["preload"],
    deps = ["//preload/count"],
)
