"""How long a server may take, and how much it may send."""

MB = 1_000_000

PAGE_BYTES = 50 * MB
FILE_BYTES = 500 * MB
RECORDING_BYTES = 4000 * MB
ROBOTS_BYTES = 10 * MB

REDIRECTS = 10
SILENT_SECONDS = 30.0
SECONDS = 60.0
"""For a whole transfer, to which every `BYTES_A_SECOND` received add one, up to `MOST_SECONDS`."""
BYTES_A_SECOND = 50_000
MOST_SECONDS = 3600.0

BACK_OFF_SECONDS = (1.0, 2.0, 4.0)
LONGEST_WAIT = 60.0
"""A server that asks for more is left alone until a later update."""
LONGEST_CRAWL_DELAY = 600.0
