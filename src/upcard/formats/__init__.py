"""What people and other programs write: records, and whole-file layouts."""
