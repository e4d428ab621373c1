"""The expression language: read by `grammar`, then checked and compiled to closures by `compiling`."""
