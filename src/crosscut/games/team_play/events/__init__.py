"""What can happen, and how each thing is recorded. Where `by` is optional, it marks a correction."""
