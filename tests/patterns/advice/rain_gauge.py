# Holds years of rainfall samples and finds their mean.
import array
import os

samples = array.array("d") if os.environ.get("FIXED") else []
for minute in range(400_000):
    samples.append(minute * 0.00137 + 0.25)  # expect: boxed-array remedy=by-value|columns|one-buffer type=float
print(sum(samples) / len(samples))
