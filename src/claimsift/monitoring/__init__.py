"""What is followed as speech, and the digest of what was said."""
