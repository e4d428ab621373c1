"""Cards and lists: what they hold, who may see each, and the files that they come from."""
