load("@rules_cc//cc:defs.bzl", "cc_test")
load("//tools/bazel:flags.bzl", "COPTS", "LINKOPTS")

[cc_test(
    name = name + "_test",
    size = "small",
    srcs = [name + "_test.c"],
    copts = COPTS,
    linkopts = LINKOPTS + ["-lcmocka"],
    linkstatic = True,
    tags = ["preload"] if folder.startswith("//preload") else [],
    deps = [folder],
) for name, folder in [
    ("block_map", "//preload/count"),
    ("growth_rule", "//report/model"),
    ("invariant", "//preload/count"),
    ("languages", "//report/languages"),
    ("matching", "//report/compare"),
]]
