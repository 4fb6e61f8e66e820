"""For those who work on pbem. None of it is installed."""
