"""What a network reads, and how that is made from samples."""
