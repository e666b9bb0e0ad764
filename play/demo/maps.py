"""The first demo's map, drawn a stroke at a time as its table would have."""

from itertools import count, pairwise
from math import cos, sin, tau

from play.demo.sitter import Sitter
from rules.engine.state.pieces import Character, Map, Threat

Spot = tuple[float, float]


def _smooth(*corners: Spot) -> list[Spot]:
    """Cutting every corner three times leaves a curve."""
    spots = list(corners)
    for _ in range(3):
        cut = [_between(a, b, share) for a, b in pairwise(spots) for share in (0.25, 0.75)]
        spots = [spots[0], *cut, spots[-1]]
    return spots


def _by_hand(*corners: Spot) -> list[Spot]:
    """Straight lines, with a slight tremble."""
    along = [_between(a, b, n / 8) for a, b in pairwise(corners) for n in range(8)]
    trembled = [(x + sin(n * 1.3) / 12, y + sin(n * 0.9) / 12) for n, (x, y) in enumerate(along)]
    return [*trembled, corners[-1]]


def _ring(x: float, y: float, radius: float) -> list[Spot]:
    return [(x + radius * cos(n * tau / 20), y + radius * sin(n * tau / 20)) for n in range(22)]


def _between(a: Spot, b: Spot, share: float) -> Spot:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


class _Pen:
    """Its spots are in hundreds of the map's units, so the sheet is 120 by 80."""

    def __init__(self, map_id: str) -> None:
        self.map_id, self.keys = map_id, count()

    def draw(self, who: Sitter, spots: list[Spot], secret: bool = False, **look: object) -> None:
        whole = [(0, 0), *((round(x * 100), round(y * 100)) for x, y in spots)]
        points = " ".join(f"{b[0] - a[0]} {b[1] - a[1]}" for a, b in pairwise(whole))
        shape = {"key": f"demo{next(self.keys)}", "size": 42, "points": points, **look}
        who.do("draw", shape, map_id=self.map_id, secret=secret)

    def write(
        self, who: Sitter, spot: Spot, text: str, secret: bool = False, ink: str = "black"
    ) -> None:
        self.draw(who, [spot], secret, shape="label", size=300, text=text, ink=ink)


def of_the_interstate(mc: Sitter, gabi: Sitter, rook: Sitter) -> None:
    mc.do("add-map", {"name": "The Saltworks"})
    pen = _Pen(mc.table.all(Map)[-1].id)

    coast = [(-60, 58), (-20, 54), (8, 47), (34, 60), (54, 52), (78, 68), (98, 62), (118, 72)]
    sea = [*_smooth(*coast, (180, 64)), *_by_hand((180, 64), (180, 190), (-60, 190), (-60, 58))]
    pen.draw(mc, sea, shape="area", ink="blue")
    for down in (0, 3):
        road = [(1, 17), (34, 19), (62, 17), (86, 29), (106, 32), (119, 28)]
        pen.draw(mc, _smooth(*((x, y + down) for x, y in road)), size=64)
    pen.write(mc, (22, 24.5), "The old interstate")
    pen.draw(rook, _by_hand((10, 11), (14, 5), (17, 9.5), (20.5, 3.5), (25, 11)))
    pen.draw(rook, _by_hand((92, 15), (96, 9), (100, 15)))
    walls = [(49, 30), (37, 31), (38, 48), (61, 46), (59, 29), (53, 29.6)]
    pen.draw(rook, _by_hand(*walls), size=52)
    for tank in ((41.5, 34.5, 2), (55.5, 34, 1.7)):
        pen.draw(rook, _ring(*tank), size=30)
    pans = [(48, 9), (50, 4), (64, 5), (78, 3), (84, 10), (76, 16), (62, 12), (50, 14), (48, 9)]
    pen.draw(mc, _smooth(*pans), shape="area", ink="white")
    pen.write(mc, (67, 8.5), "Salt pans")
    pen.draw(rook, _smooth((51, 30), (50, 26), (52, 21.5)), size=30)
    reeds = [(2, 42), (1, 35), (9, 31), (17, 34), (24, 33), (21, 39), (11, 40), (5, 46), (2, 42)]
    pen.draw(gabi, _smooth(*reeds), shape="area", ink="green", size=24)
    pen.write(gabi, (10, 36), "Reeds")
    for x, y in ((8, 60), (20, 65), (44, 62), (80, 74)):
        pen.draw(gabi, [(x + n / 3, y + sin(n * 0.8) / 2) for n in range(20)], ink="blue", size=30)
    pen.write(gabi, (36, 71), "Deep enough to dive")
    pen.draw(rook, _smooth((92, 42), (84, 38.5), (74, 41), (64, 38)), ink="red", size=56)
    pen.draw(rook, _by_hand((68, 36.5), (64, 38), (66.5, 41.5)), ink="red", size=56)
    pen.draw(mc, _smooth((96, 59), (84, 57), (70, 52), (56, 44)), secret=True)
    pen.write(mc, (77, 50), "Drowned tunnel", secret=True)

    ids = {each.name: each.id for each in (*mc.table.all(Character), *mc.table.all(Threat))}
    for name, (x, y) in {
        "Pump house": (48, 37),
        "Toll gate": (81, 26),
        "The levee": (23, 49),
        "Toll raiders": (99, 41),
        "The Salt Choir": (101, 59),
        "Gabi": (62, 65),
    }.items():
        mc.do("add-pin", {"figure": ids[name]}, map_id=pen.map_id, x=x * 100, y=y * 100)
