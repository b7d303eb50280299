"""Archives on Ray: a folder of documents or Parquet files in, a folder of Parquet out."""
