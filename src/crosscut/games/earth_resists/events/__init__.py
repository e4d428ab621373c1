"""What can happen, and how each thing is recorded."""
