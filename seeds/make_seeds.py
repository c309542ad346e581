"""Makes the two bundled files from the original ULB set. README.md here says where it is."""

import argparse
import gzip
import hashlib
from pathlib import Path

import duckdb

SHA_256 = "76274b691b16a6c49d3f159c883398e03ccd6d1ee12d9d8ee38f4b4b98551a89"
PARQUET = "format parquet, compression zstd, compression_level 19, parquet_version v2"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("original", help="creditcard.csv.gz")
    parser.add_argument("splits", help="a Parquet file with row_number and reference")
    arguments = parser.parse_args()
    with gzip.open(arguments.original) as original:
        if hashlib.file_digest(original, "sha256").hexdigest() != SHA_256:
            parser.error(f"{arguments.original} is not the original ULB set")

    connection = duckdb.connect(config={"threads": 1})
    connection.read_csv(arguments.original, sample_size=-1).create_view("original")
    connection.read_parquet(arguments.splits).create_view("splits")
    components = ", ".join(f"round(V{n}, 2) + 0 as V{n}" for n in range(1, 29))
    queries = {
        "creditcard": f"""
            select row_number() over () as row_number, cast(Time as int) as Time, {components},
                Amount, cast(Class as int) as Class
            from original""",
        "creditcard_reference_split": "select row_number, reference from splits order by 1",
    }
    for name, query in queries.items():
        target = Path(__file__).with_name(f"{name}.parquet")
        connection.execute(f"copy ({query}) to ? ({PARQUET})", [str(target)])


if __name__ == "__main__":
    main()
