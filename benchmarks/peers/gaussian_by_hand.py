"""FILE: the Gaussian study as one DuckDB query, which checks and stores nothing: the floor."""

import sys

import duckdb

NINE = ["V4", "V11", "V12", "V14", "V16", "V17", "V18", "V19", "Hour"]
moments = ", ".join(f"avg({x}) as mean_{x}, stddev_pop({x}) as stddev_{x}" for x in NINE)
log_density = " + ".join(
    f"-pow(({x} - mean_{x}) / stddev_{x}, 2) / 2 - ln(stddev_{x} * sqrt(2 * pi()))" for x in NINE
)
reader = (
    "read_parquet(?)" if sys.argv[1].endswith("parquet") else "read_csv(?, types={Time: double})"
)
query = f"""
    with given as (
        select {", ".join(NINE[:8])}, floor(Time / 3600) % 24 as Hour, Class::int as is_fraud,
            hash(V4, V11) % 10 as draw
        from {reader}
    ),
    moments as (select {moments} from given where is_fraud = 0 and draw < 8),
    steps as (
        select 1 + floor(exp(({log_density}) / 9) * 1000) as step,
            sum(is_fraud) as frauds, count(*) as total
        from given, moments
        where if(is_fraud = 1, draw < 5, draw = 8)
        group by 1
    )
    select step / 1000 from steps
    order by 5 * sum(frauds) over (order by step)
        / (4 * sum(frauds) over () + sum(total) over (order by step)) desc
    limit 1"""
print(duckdb.execute(query, [sys.argv[1]]).fetchall()[0][0])
