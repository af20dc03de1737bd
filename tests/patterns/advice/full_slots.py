# Sets every slot of each token. The interpreter clears them before it frees the object.
class Token:
    __slots__ = tuple("abcdefghijklm")

    def __init__(self):
        for name in self.__slots__:
            setattr(self, name, "x")


tokens = [Token() for _ in range(100_000)]  # never: unused-capacity; allow: boxed-array
print(len(tokens))
