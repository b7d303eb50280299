"""Transcripts that grow: text in, scored sentences and their matches out."""
