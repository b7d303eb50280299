"""One module for each group of routes. They check, queue and answer; the desk does the work."""
