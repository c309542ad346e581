"""Card-fraud detection in SQL. This package is the thin harness around the dbt project."""
