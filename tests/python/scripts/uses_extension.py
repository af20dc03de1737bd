"""Calls the extension, which is in the directory that the argument names."""

import sys
import threading

sys.path.insert(0, sys.argv[1])
import extension  # noqa: E402


def made_in_python():
    return bytes(300)  # callback


def main():
    extension.allocate()  # allocate
    extension.call(made_in_python)  # call
    extension.start_thread()
    for _ in range(4):
        threading.Thread(target=extension.allocate_forever, daemon=True).start()
    print("done")


main()
