"""The samplers: which rows each fold gets, their weights, and where synthetic frauds lie."""

import numpy as np
import pytest

from tables import transactions
from test_logistic import shared_build


@pytest.fixture(scope="module")
def built(build, engine):
    return shared_build(build, engine)


@pytest.fixture(scope="module")
def rows(built):
    return built.table("fitting_rows")


@pytest.fixture(scope="module")
def features(built):
    return built.query("select * from features where not is_constant").set_index("feature")


@pytest.fixture(scope="module")
def with_outliers(build):
    frame = transactions(rows=1500, frauds=90)
    frauds = frame.index[frame["Class"] == 1]
    frame.loc[frauds[:6], "x1"] = 9
    frame.loc[frauds[::3], "x4"] = np.nan
    return build(frame, select="+fold_sizes", split="holdout")


def draw(built, options, arguments=""):
    """The sample, stored while the work tables that it reads still exist."""
    built.render(
        "{% if execute %}{% set training = fraudsql.training_set() %}"
        f"{{% set sample = fraudsql.draw_sample(training, {options}, {arguments}) %}}"
        "{% do fraudsql.store_table("
        "target.schema ~ '.drawn', 'select * from ' ~ sample ~ ' as drawn') %}{% endif %}"
        "{% for name in ['dataset', 'features', 'fitting_rows', 'fold_sizes'] %}"
        "-- {{ ref('fraudsql', name) }}\n"
        "{% endfor %}select 1"
    )
    return built.table("drawn")


def distance_to_segments(synthetic, frauds, features, neighbours):
    """From each synthetic row to the nearest segment between a fraud and one of its neighbours."""
    points, ends = (
        (frame[features.index] / features["stddev"]).to_numpy() for frame in (synthetic, frauds)
    )
    nearest = np.linalg.norm(ends[:, None] - ends, axis=2).argsort(axis=1)[:, 1 : neighbours + 1]
    starts = ends.repeat(nearest.shape[1], axis=0)
    spans = ends[nearest.ravel()] - starts
    offsets = points[:, None] - starts
    along = ((offsets * spans).sum(axis=2) / (spans**2).sum(axis=1)).clip(0, 1)
    return np.linalg.norm(offsets - along[..., None] * spans, axis=2).min(axis=1)


@pytest.mark.duckdb_only
def test_undersampling_keeps_each_folds_frauds_and_as_many_others(built, rows):
    sample = draw(built, {"sampler": "undersample"})
    assert set(sample["fold"]) == {0, 1, 2, 3} and (sample["weight"] == 1).all()
    for fold, drawn in sample.groupby("fold"):
        allowed = rows[rows["fold"] != fold]
        assert drawn["is_fraud"].sum() == allowed["is_fraud"].sum() == len(drawn) / 2
        assert drawn["row_hash"].is_unique and drawn["row_hash"].isin(allowed["row_hash"]).all()


@pytest.mark.duckdb_only
def test_a_pool_weighs_as_much_as_the_balanced_sample(built, rows):
    pool = draw(built, {"sampler": "weights"}, "frauds=20, authentic=100, folds=[0]")
    assert pool["is_fraud"].value_counts().to_dict() == {0: 100, 1: 20}
    np.testing.assert_allclose(pool.groupby("is_fraud")["weight"].sum(), len(rows) / 2)


@pytest.mark.duckdb_only
def test_priority_favours_rows_and_their_weights_undo_it(built, rows):
    pool = draw(built, {}, "authentic=400, folds=[0], priority='exp(f_x3)'").query("is_fraud == 0")
    assert pool["f_x3"].mean() > 0.4
    assert np.average(pool["f_x3"], weights=pool["weight"]) == pytest.approx(0, abs=0.2)
    assert pool["weight"].sum() == pytest.approx((rows["is_fraud"] == 0).sum(), rel=0.15)


def test_smote_fills_each_fold_from_the_segments_between_its_own_frauds(built, rows, features):
    for fold, drawn in draw(built, {"sampler": "smote"}).groupby("fold"):
        frauds = rows[(rows["fold"] != fold) & (rows["is_fraud"] == 1)]
        synthetic = drawn[drawn["is_synthetic"] == 1]
        assert drawn["is_fraud"].mean() == 0.5 and (drawn["weight"] == 1).all()
        assert not synthetic.duplicated(list(features.index)).any()
        assert distance_to_segments(synthetic, frauds, features, 5).max() < 1e-9
        assert distance_to_segments(synthetic, frauds, features, 4).max() > 0.1


@pytest.mark.duckdb_only
@pytest.mark.parametrize("limit", [{"neighbours": 500}, {"neighbour_candidates": 3}])
def test_smote_with_fewer_frauds_than_neighbours(built, rows, features, limit):
    pool = draw(built, {"sampler": "smote"} | limit, "frauds=200, folds=[0]").query("is_fraud == 1")
    frauds = rows[rows["is_fraud"] == 1]
    assert len(pool) == 200
    assert pool["weight"].sum() == pytest.approx(len(rows) - len(frauds))
    assert distance_to_segments(pool, frauds, features, len(frauds)).max() < 1e-9


@pytest.mark.duckdb_only
def test_trimming_drops_the_frauds_beyond_the_fences_of_the_telling_features(with_outliers):
    built, rows = with_outliers, with_outliers.table("fitting_rows")
    options = {"sampler": "weights", "trim": True, "trim_features": 2}
    kept = draw(built, options, "folds=[0]").query("is_fraud == 1")
    frauds = rows[rows["is_fraud"] == 1].set_index("row_hash")[["f_x1", "f_x2"]]
    lower, upper = frauds.quantile(0.25), frauds.quantile(0.75)
    reach = 1.5 * (upper - lower)
    inside = ((frauds >= lower - reach) & (frauds <= upper + reach)).all(axis=1)
    assert not inside.all()
    assert set(kept["row_hash"]) == set(frauds.index[inside])


@pytest.mark.duckdb_only
def test_synthetic_frauds_lack_a_value_as_often_as_real_ones(with_outliers):
    frauds = draw(with_outliers, {"sampler": "smote"}, "folds=[0]").query("is_fraud == 1")
    real, synthetic = frauds["f_x4"].isna().groupby(frauds["is_synthetic"]).mean()
    assert real > 0.2 and synthetic == pytest.approx(real, abs=0.03)
