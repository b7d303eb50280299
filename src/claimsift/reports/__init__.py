"""Results as tables, JSON, CSV and HTML."""
