"""Track as trains use it: what a company reaches, the routes that it names, and the best that it can run."""

from engine.routes.railway import Railway, Route, Run
from engine.routes.reaching import Reach
from engine.routes.reading import read_routes
from engine.routes.search import Search, best_routes
from engine.routes.track import has_route

__all__ = ["Railway", "Reach", "Route", "Run", "Search", "best_routes", "has_route", "read_routes"]
