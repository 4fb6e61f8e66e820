"""A referee for playing 1880: China by email or by files."""

import sys

from pbem.moved import Importer

sys.meta_path.insert(0, Importer())
