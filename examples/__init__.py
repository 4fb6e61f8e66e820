"""A whole game and a tutorial, as order files."""
