"""A player that the referee can seat, or ask for advice."""
