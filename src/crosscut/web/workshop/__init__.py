"""The workshop, where a homebrew game is written. The server keeps no draft: each request brings its whole text."""
