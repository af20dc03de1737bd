"""NumPy takes its arrays from malloc."""

import numpy

ones = numpy.ones(1_000_000)  # ones
joined = numpy.concatenate([ones, ones[:10]])  # joined
print(ones.sum(), numpy.linalg.norm(ones.reshape(1000, 1000)[:50, :50] @ numpy.eye(50)))
