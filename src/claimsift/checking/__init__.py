"""The one pipeline, from a document to the evidence for its claims. Start at checker.py."""
