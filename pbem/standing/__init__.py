"""Standing orders: what each player has told the referee, in secret, to play for them."""
