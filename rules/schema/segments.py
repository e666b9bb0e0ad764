"""How long a clock is. Apart, so that stored state loads without the whole format of rules."""

USUAL_SEGMENTS = 6
# More than this cannot be told apart on a clock's face.
MOST_SEGMENTS = 24
