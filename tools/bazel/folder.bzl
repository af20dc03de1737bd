"""One target for each folder of C. It can include only what it lists, so folders form no circle."""

load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/bazel:flags.bzl", "COPTS", "RECORDER_COPTS")

def recorder_folder(deps, exclude = []):
    """The folders share hidden symbols, so none can be a shared library by itself."""
    cc_library(
        name = native.package_name().rpartition("/")[2],
        srcs = native.glob(["*.c"], exclude = exclude),
        hdrs = native.glob(["*.h"], exclude = exclude),
        copts = RECORDER_COPTS,
        linkstatic = True,
        visibility = ["//preload:__subpackages__", "//tests:__subpackages__"],
        deps = deps,
        alwayslink = True,
    )

def report_folder(deps, linkopts = []):
    cc_library(
        name = native.package_name().rpartition("/")[2],
        srcs = native.glob(["*.c"]),
        hdrs = native.glob(["*.h"]),
        copts = COPTS,
        linkopts = linkopts,
        visibility = ["//report:__subpackages__", "//tests:__subpackages__"],
        deps = deps,
    )
