"""Each legal move with its words, its price and its warnings."""
