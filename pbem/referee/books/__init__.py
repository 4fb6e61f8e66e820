"""What the referee knows in private. Each entry is changed by its book, or by one module that keeps it."""
