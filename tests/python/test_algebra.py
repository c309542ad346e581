"""The sums and matrices that the linear detectors are fitted with."""

import math

import numpy as np
import pandas as pd
import pytest


@pytest.fixture(scope="module")
def database(engine):
    return engine.new_database("algebra")


def test_a_repeatable_sum_is_the_same_in_any_order(database):
    values = np.random.default_rng(0).lognormal(0, 3, size=2000)
    orders = [values, np.sort(values), np.sort(values)[::-1]]
    frame = pd.DataFrame({"way": np.repeat([1, 2, 3], len(values)), "x": np.concatenate(orders)})
    terms = database.add_table(frame, "terms")
    total = database.render("{{ fraudsql.repeatable_sum('x', 1e7) }}")
    (found,) = set(database.query(f"select {total} as total from {terms} group by way")["total"])
    assert found == pytest.approx(math.fsum(values), rel=1e-11)


def test_each_inverse_of_cross_products_matches_numpy(database):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(40, 3)), columns=["a", "b", "c"])
    frame = frame.assign(matrix=np.arange(40) % 2, weight=random.random(40))
    given = database.add_table(frame, "given")
    query = database.render(
        "with examples as (select *, {{ fraudsql.dialect().list('a, b, c') }} as inputs"
        f" from {given}),"
        " products as ({{ fraudsql.cross_products('examples', 3) }})"
        " select * from ({{ fraudsql.inverse('products', 3) }}) as inverted order by position"
    )
    found = database.query(query).groupby("matrix")["entries"]
    for matrix, rows in frame.groupby("matrix"):
        inputs = rows[["a", "b", "c"]].to_numpy()
        expected = np.linalg.inv(inputs.T * rows["weight"].to_numpy() @ inputs)
        np.testing.assert_allclose(np.stack(list(found.get_group(matrix))), expected, atol=1e-12)
