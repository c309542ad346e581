"""Compares a built database with what pandas and NumPy make of the same rows."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from fraudsql.reference import features
from fraudsql.reference.algorithms import gaussian
from fraudsql.reference.made import made_features
from fraudsql.reference.metrics import metrics
from fraudsql.reference.split import Rates, splits

TOLERANCE = 1e-9
Query = Callable[[str], pd.DataFrame]


@dataclass(frozen=True)
class Difference:
    """The largest gap between stored and recomputed values, relative where they exceed 1."""

    subject: str
    largest: float | None
    why_unchecked: str = "no NumPy version"

    @property
    def is_mismatch(self) -> bool:
        return self.largest is not None and not self.largest <= TOLERANCE


def differences(query: Query) -> list[Difference]:
    return list(_Study(query).differences())


def largest_gap(stored: ArrayLike, expected: ArrayLike) -> float:
    left, right = np.asarray(stored, dtype=float), np.asarray(expected, dtype=float)
    if left.shape != right.shape or (np.isnan(left) != np.isnan(right)).any():
        return np.inf
    return float(np.nanmax(np.abs(left - right) / np.maximum(np.abs(right), 1), initial=0))


class _Study:
    def __init__(self, query: Query) -> None:
        self.query = query
        self.rows = _by_id(query("select * from transactions"))
        self.rows["is_fraud"] = self.rows["is_fraud"].astype(float)
        self.dataset = query("select * from dataset").iloc[0]
        self.settings = json.loads(self.dataset["settings"])
        self.rates = Rates(self.rows, self.dataset["split_kind"], self.settings)
        self.features = query("select * from features where not is_constant order by position")
        self.thresholds = query("select * from thresholds order by detector").set_index("detector")
        self.derived = features.derived_columns(self.rows)
        self.history = self._history()
        parts = self._aligned("select transaction_id, encoding_part from fitting_rows")
        self.parts = parts["encoding_part"].astype(float)
        self.values = self._feature_values(out_of_fold=False)

    def differences(self) -> Iterator[Difference]:
        stored = self._aligned("select * from feature_values")[self.values.columns]
        if (kind := self.dataset["split_kind"]) in ("anomaly", "holdout", "time"):
            delay = self.query("select delay_days from split_plan")["delay_days"].iloc[0]
            found = splits(self.rows, kind, delay, self.settings["seed"])
            yield Difference("split", float((self.rows["split"].fillna("") != found).mean()))
        yield Difference("times and amounts", _gap(self.rows[self.derived.columns], self.derived))
        if len(self.history.columns):
            numbers = self.history.select_dtypes("number")
            yield Difference("history", _gap(self.rows[numbers.columns], numbers))
        yield Difference("features", _gap(stored, self.values))
        if self.dataset["has_labels"]:
            yield from self._gaussian()
        for detector in self.thresholds.index:
            yield from self._detector(detector)

    def _gaussian(self) -> Iterator[Difference]:
        stored = self.query("select * from gaussian_parameters order by feature_column")
        values = self._feature_values(out_of_fold=True)[stored["feature_column"]]
        is_fraud, split = self.rows["is_fraud"] == 1, self.rows["split"]
        fitted = gaussian.fit(values[(split == "train") & ~is_fraud])
        moments = ["mean", "stddev"]
        yield Difference("gaussian_parameters", _gap(stored[moments], fitted[moments]))

        stored = self._aligned("select transaction_id, log_density from gaussian_scores")
        gap = largest_gap(stored["log_density"], -gaussian.value(fitted, values))
        yield Difference("gaussian_scores", gap)

        validation = split == "validation"
        table = gaussian.f2_by_threshold(
            -gaussian.value(fitted, values[validation]),
            is_fraud[validation].to_numpy(),
            len(fitted),
            _odds(self.rates.table) / _odds(self.rates.real),
        )
        stored = self.query("select * from f2_by_threshold order by alpha")
        yield Difference("f2_by_threshold", _gap(stored[table.columns], table))

    def _detector(self, detector: str) -> Iterator[Difference]:
        threshold = self.thresholds.loc[detector, "threshold"]
        stored = self._aligned(f"select * from scores where detector = '{detector}'")
        score = stored["score"].to_numpy(dtype=float)
        expected = self._scores(detector)
        gap = None if expected is None else largest_gap(score, expected)
        yield Difference(f"{detector} scores", gap)
        flags = stored["is_flagged"].astype(float)
        yield Difference(f"{detector} flags", largest_gap(flags, score > threshold))
        if not self.dataset["has_labels"]:
            return

        judged = dict(iter(self.rows[["is_fraud"]].assign(score=score).groupby(self.rows["split"])))
        judged["tuning"] = self.query(f"select is_fraud, {detector} as score from tuning_scores")
        table = self.query(f"select * from metrics where detector = '{detector}'").set_index(
            "split"
        )
        gaps = [0.0 if set(table.index) == set(judged) else np.inf]
        for split in table.index.intersection(list(judged)):
            rows = judged[split]
            is_fraud = rows["is_fraud"].to_numpy() == 1
            found = metrics(
                rows["score"].to_numpy(), is_fraud, threshold, self.rates.by_split.get(split)
            )
            gaps.append(_gap(table.loc[[split], list(found)], pd.DataFrame([found])))
        yield Difference(f"{detector} metrics", max(gaps))

    def _scores(self, detector: str) -> NDArray[np.float64] | None:
        result = self._value(detector)
        if result is None:
            return None
        value, parameters = result
        if "fitted_rate" not in parameters or pd.isna(parameters["fitted_rate"].iloc[0]):
            return value
        odds_ratio = _odds(self.rates.real) / _odds(parameters["fitted_rate"].iloc[0])
        return np.asarray(np.exp(-np.logaddexp(0, -value - np.log(odds_ratio))))

    def _value(self, detector: str) -> tuple[NDArray[np.float64], pd.DataFrame] | None:
        module = f"fraudsql.reference.algorithms.{self.thresholds.loc[detector, 'algorithm']}"
        if not find_spec(module):
            return None
        parameters = self.query(f"select * from {detector}_parameters")
        if "fold" in parameters:
            parameters = parameters[parameters["fold"] == 0].reset_index(drop=True)
        inputs = self.values
        if "member" in parameters:
            # A detector that is built on others reads their values in place of the features.
            members = {name: self._value(name) for name in parameters["member"].unique()}
            inputs = pd.DataFrame({name: found[0] for name, found in members.items() if found})
            if len(inputs.columns) < len(members):
                return None
        return import_module(module).value(parameters, inputs), parameters

    def _history(self) -> pd.DataFrame:
        time, split, kind = (
            self.rows["time_seconds"],
            self.rows["split"],
            self.dataset["split_kind"],
        )
        is_later = time > time[split.isin(["train", "validation"])].max()
        is_usable = is_later if kind == "column" else kind == "time"
        known = self.rows["is_fraud"].where((split != "test") | is_usable)
        return made_features(
            self.rows.assign(is_fraud=known),
            self.query("select * from input_columns"),
            self.query("select * from feature_gains"),
            self.settings["label_delay_days"],
        )

    def _feature_values(self, *, out_of_fold: bool) -> pd.DataFrame:
        staged = self.rows.assign(**self.derived, **self.history)
        return features.feature_values(
            staged,
            self.features,
            self.parts,
            out_of_fold=out_of_fold,
            is_by_time=self.dataset["split_kind"] == "time",
        )

    def _aligned(self, sql: str) -> pd.DataFrame:
        return _by_id(self.query(sql)).reindex(self.rows.index)


def _by_id(frame: pd.DataFrame) -> pd.DataFrame:
    return frame.set_index("transaction_id")


def _gap(stored: pd.DataFrame, expected: pd.DataFrame) -> float:
    return largest_gap(stored.astype(float), expected.astype(float))


def _odds(rate: float) -> float:
    return rate / (1 - rate)
