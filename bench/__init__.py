"""Benchmarks over the recorded games in ../shared."""
