"""Rank the claims in a text and find the evidence for and against them."""
