"""The palette."""

INK = "#26241f"
FAINT = "#4d473b"
WHITE = "#ffffff"
PAPER = "#fbf9f3"
LAND = "#efe9d6"
HILLS = "#e4dabf"
ABROAD = "#e6bbae"
SEA = "#c9e0ea"
RIVER = "#3f86b5"
MOUNTAIN = "#927a55"
BARRIER = "#9c2a22"
LAID = "#e0218a"

TILE_COLOURS = {"yellow": "#f5dc7a", "green": "#9cc98f", "brown": "#d2a679", "grey": "#c3c6c9"}

# By company or investor: the token's fill, and the ink of its letters.
COLOURS: dict[str, tuple[str, str]] = {
    "JHA": ("#c62828", WHITE),
    "JHU": ("#1c62c9", WHITE),
    "JGG": ("#1d7a34", WHITE),
    "JLR": ("#f7931e", INK),
    "BZU": ("#7b35ad", WHITE),
    "LHR": ("#74431c", WHITE),
    "SCR": ("#f8a5c8", INK),
    "CKR": ("#00747c", WHITE),
    "BCR": ("#ffdd1f", INK),
    "NXR": ("#86cdf7", INK),
    "HKR": ("#14235c", WHITE),
    "NJR": ("#a5d92e", INK),
    "QSR": ("#c2187f", WHITE),
    "WNR": ("#5fe0bd", INK),
    **{f"A{number}": ("#55585e", WHITE) for number in range(1, 8)},
}

# Bright, to show on black track, and in an order that keeps the first few far apart.
ROUTE_COLOURS = (
    *("#ff8573", "#5cc6ff", "#e08cff", "#2fe08a", "#ffffff", "#ffa41f"),
    *("#fff04d", "#8ff3f0", "#ffb3c7"),
)

# Routes and a chart's lines differ in these too, for those who cannot tell the colours apart.
DASHES = ("none", "11 4", "4 3", "15 3 3 3", "30 5", "3 3 3 9", "15 3 3 3 3 3", "7 8", "22 3 8 3")

# Dark enough to be read as text on paper.
PLAYER_COLOURS = ("#1c62c9", "#c8401a", "#1d7a34", "#8b3fb8", "#946200", "#00747c", "#44403a")
