"""How wide Latin letters usually are, in ems, midway between a serif and a sans-serif face."""

USUAL_WIDTHS = {
    **dict.fromkeys("ijl", 0.25),
    **dict.fromkeys("ft", 0.3),
    **dict.fromkeys("abdeghknopqu", 0.52),
    **dict.fromkeys("cvxyz", 0.48),
    **dict.fromkeys("ACDGHKNOQRUVXY", 0.7),
    **dict.fromkeys("BEFLPSTZ", 0.6),
    "r": 0.34,
    "s": 0.44,
    "m": 0.8,
    "w": 0.72,
    "I": 0.3,
    "J": 0.44,
    "M": 0.86,
    "W": 0.94,
}
