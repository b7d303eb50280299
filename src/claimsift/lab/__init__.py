"""Training, benchmarks and the papers. Torch and scikit-learn are imported only here."""
