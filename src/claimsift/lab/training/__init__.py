"""Training the adapters of the default models."""
