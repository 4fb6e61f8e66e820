"""Track as trains use it: what a company reaches, the routes that it names, and the best that it can run."""
