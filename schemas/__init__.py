"""JSON Schemas of the files that pbem reads."""
