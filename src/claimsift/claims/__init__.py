"""What a sentence asserts, and how two assertions compare. Start at reader.py and policies.py."""
