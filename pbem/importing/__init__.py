"""A game exported from 18xx.games, as order documents."""
