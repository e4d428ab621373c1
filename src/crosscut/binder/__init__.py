"""What a binder holds, and the files that it comes from. It knows nothing of seats or tables."""
