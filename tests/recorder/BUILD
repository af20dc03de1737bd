load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_test")
load("//tools/bazel:flags.bzl", "COPTS", "LINKOPTS", "RECORDER_COPTS", "RECORDER_LINKOPTS")

# The recorder, with each stack checked against libgcc's unwinder.
cc_binary(
    name = "libheapshape_audit.so",
    srcs = ["audit.c"],
    copts = RECORDER_COPTS,
    linkopts = LINKOPTS + RECORDER_LINKOPTS + ["-static-libgcc"],
    linkshared = True,
    tags = ["preload"],
    deps = [
        "//preload:exports.lds",
        "//preload/entry",
    ],
)

[cc_binary(
    name = "lib%s_sample.so" % name,
    srcs = ["private_library_sample.c"],
    copts = COPTS + ["-fno-builtin"],
    linkopts = LINKOPTS + [
        "-fuse-ld=bfd",
        "-Wl,-z,%spack-relative-relocs" % prefix,
    ],
    features = ["-supports_start_end_lib"],
    linkshared = True,
    tags = ["preload"],
) for name, prefix in [
    ("packed", ""),
    ("unpacked", "no"),
]]

cc_test(
    name = "private_library_test",
    size = "small",
    srcs = ["private_library_test.c"],
    copts = COPTS,
    data = [
        ":libpacked_sample.so",
        ":libunpacked_sample.so",
    ],
    linkopts = LINKOPTS + ["-lcmocka"],
    linkstatic = True,
    tags = ["preload"],
    deps = ["//preload/system"],
)

cc_test(
    name = "filter_test",
    size = "small",
    srcs = ["filter_test.c"],
    copts = COPTS,
    linkopts = LINKOPTS + ["-lcmocka"],
    linkstatic = True,
    tags = ["preload"],
    deps = ["//preload/system"],
)
