"""Results out: JSON Lines, CSV and Parquet, a batch at a time."""
