load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library", "cc_test")
load("//tools/bazel:flags.bzl", "COPTS", "LINKOPTS")

cc_library(
    name = "exercise",
    testonly = True,
    srcs = [
        "damage.c",
        "exercise.c",
    ],
    hdrs = [
        "damage.h",
        "exercise.h",
    ],
    copts = COPTS + ["-UNDEBUG"],
    deps = ["//report/render"],
)

cc_test(
    name = "reader_test",
    srcs = ["reader_test.c"],
    args = ["$(location fixture-1/12.1.heapshape)"],
    copts = COPTS,
    data = ["fixture-1/12.1.heapshape"],
    linkopts = LINKOPTS + ["-lcmocka"],
    linkstatic = True,
    deps = [":exercise"],
)

# Apart from the binary, so that every build compiles it.
cc_library(
    name = "fuzz_target",
    testonly = True,
    srcs = ["reader_fuzzer.c"],
    copts = COPTS,
    deps = [":exercise"],
    alwayslink = True,
)

# Links only with --config=fuzz.
cc_binary(
    name = "reader_fuzzer",
    testonly = True,
    tags = ["manual"],
    deps = [":fuzz_target"],
)
