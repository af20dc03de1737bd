# For Bazel 4 to 6 (and 7 with --noenable_bzlmod): builds with no downloads.
# Newer versions use MODULE.bazel.
workspace(name = "heapshape")

load("//tools/bazel:stand_ins.bzl", "native_rules", "stand_in")

stand_in(
    name = "rules_cc",
    files = {"cc/defs.bzl": native_rules("cc_binary", "cc_library", "cc_test", "cc_toolchain", "cc_toolchain_suite")},
)

stand_in(
    name = "rules_shell",
    files = {
        "shell/sh_binary.bzl": native_rules("sh_binary"),
        "shell/sh_test.bzl": native_rules("sh_test"),
    },
)

# The rest are loaded by Bazel's own toolchain and test definitions.
stand_in(
    name = "rules_java",
    files = {"java/defs.bzl": native_rules("java_import", "java_runtime", "java_toolchain")},
)

stand_in(
    name = "rules_python",
    files = {"python/defs.bzl": native_rules("py_binary", "py_test")},
)

stand_in(
    name = "bazel_skylib",
    files = {"bzl_library.bzl": "def bzl_library(**kw):\n    pass\n"},
)

stand_in(
    name = "remote_coverage_tools",
    files = {"BUILD": """
package(default_visibility = ["//visibility:public"])
sh_binary(name = "coverage_report_generator", srcs = ["fail.sh"])
sh_binary(name = "lcov_merger", srcs = ["fail.sh"])
""", "fail.sh": "#!/bin/sh\necho 'bazel coverage is not supported' >&2\nexit 1\n"},
)
