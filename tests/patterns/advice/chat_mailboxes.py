# Gives every chat member a queue of unread rooms; none holds more than two.
import collections
import os

queue = list if os.environ.get("FIXED") else collections.deque
mailboxes = []
for member in range(40_000):
    unread = queue()  # expect: unused-capacity remedy=shrink; allow: boxed-array
    unread.append(member % 199)  # allow: boxed-array
    if member % 2:
        unread.append(member % 83)
    mailboxes.append(unread)
print(sum(map(len, mailboxes)))
