"""Prints the vertical least-squares slope of a CSV file, or of its first group. Usage: polars_fit.py FILE [GROUP_COLUMN]"""

import sys

import polars as pl

path, *group_columns = sys.argv[1:]
moments = [pl.col("x").mean().alias("x"), pl.col("y").mean().alias("y"), pl.col("y").var().alias("yy")]
moments += [pl.col("x").var().alias("xx"), pl.cov("x", "y").alias("xy")]
table = pl.scan_csv(path)
result = table.group_by(group_columns, maintain_order=True).agg(moments) if group_columns else table.select(moments)
print(result.select(pl.col("xy") / pl.col("xx")).collect()[0, 0])
