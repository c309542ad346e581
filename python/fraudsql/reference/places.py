"""Distances and speeds, from the angle between points on a sphere."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from fraudsql.reference.entities import Features
from fraudsql.reference.timeline import Timeline

RADIUS = 6371
AXES = ["x", "y", "z"]


def place(latitude: pd.Series, longitude: pd.Series) -> pd.DataFrame:
    """Degrees to five decimals, and the point on a sphere of radius 1."""
    north, east = (np.floor(degrees * 1e5 + 0.5) / 1e5 for degrees in (latitude, longitude))
    up, around = np.radians(north), np.radians(east)
    point = [np.cos(up) * np.cos(around), np.cos(up) * np.sin(around), np.sin(up)]
    return pd.DataFrame(
        {"north": north, "east": east, **dict(zip(AXES, point, strict=True))}
    ).dropna()


def kilometres(one: pd.DataFrame, other: pd.DataFrame) -> pd.Series:
    a, b = one[AXES].to_numpy(), other[AXES].reindex(one.index).to_numpy()
    angle: NDArray[np.float64] = np.arctan2(
        np.linalg.norm(np.cross(a, b), axis=1), (a * b).sum(axis=1)
    )
    return pd.Series(np.floor(RADIUS * angle * 1000 + 0.5) / 1000, one.index)


def travel(rows: pd.DataFrame, here: pd.DataFrame, is_remote: pd.Series) -> Features:
    keys = ["card", "is_remote"]
    placed = rows[["card", "moment"]].assign(is_remote=is_remote).join(here, how="inner")
    placed = placed.dropna(subset="card").sort_values(["north", "east"])
    line = Timeline(placed, keys)
    km = kilometres(placed, pd.DataFrame({axis: line.last(axis, 30) for axis in AXES}))
    speed = km / (24 * line.since_last(30) + 0.1)
    yield "km_from_last_place", km
    yield "speed_from_last_place", speed
    yield "top_speed_6h", Timeline(placed.assign(speed=speed), keys).extreme(np.fmax, "speed", 0.25)

    whole = Timeline(placed.assign(use=1, **np.floor(placed[AXES] * 1e7 + 0.5)), keys)
    usual = pd.DataFrame({axis: whole.total(axis, 30, 1) for axis in AXES})
    yield "km_from_usual_place", kilometres(placed, usual).where(whole.total("use", 30, 1) > 0)
