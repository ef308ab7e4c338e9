"""The colors. Pictures bring their own dark card, so Discord's theme cannot spoil the contrast."""

CARD = "#1b1d23"
PANEL = "#282b34"
LINE = "#555b6c"
TEXT = "#f3f0e8"
MUTED = "#a9aebb"

FLESH = "#6b625e"
STEEL = "#7f9bbd"
STEEL_EDGE = "#dce8f7"
STEEL_SHADOW = "#2c3a4e"

GOLD = "#f0c35a"
RED = "#ff7a70"
TEAL = "#63dcc6"
BLUE = "#8fbcff"

WOUNDS = ("#f7dc7a", "#ffac52", "#ff7a5c", "#ff5c7c")
MENTAL_WOUNDS = ("#b9d2ff", "#aab0ff", "#c79bff", "#f08cf0")
