"""The HTTP API, the pages, and the sockets that keep both up to date."""
