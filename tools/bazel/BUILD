# Holds the Starlark files that WORKSPACE and the other packages load.
