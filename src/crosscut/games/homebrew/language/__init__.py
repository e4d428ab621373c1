"""The expression language: read by `grammar`, and checked and compiled to closures by `compiling`."""
