"""Keeps plain structs that begin as objects do: a count, then a pointer to a larger struct."""

import ctypes

allocate = ctypes.pythonapi.PyMem_Malloc
allocate.restype, allocate.argtypes = ctypes.c_void_p, [ctypes.c_size_t]

text = ctypes.create_string_buffer(b" ".join([b"private", b"words"]), 128)
larger = (ctypes.c_uint64 * 40)()
larger[1], larger[3], larger[21] = ctypes.addressof(larger), ctypes.addressof(text), 1 << 31
for _ in range(20_000):
    words = (ctypes.c_uint64 * 4).from_address(allocate(32))
    words[0], words[1] = 1, ctypes.addressof(larger)


class Sample:
    pass


samples = [Sample() for _ in range(100_000)]
