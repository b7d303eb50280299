"""Working a claim out with the series in the library."""
