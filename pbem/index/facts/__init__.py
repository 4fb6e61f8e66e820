"""A turn's options as plain data, for programs written against the first release. The page does not use them."""
