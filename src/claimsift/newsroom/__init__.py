"""Transcripts and people's work on them, kept in the library file for the desk and monitoring."""
