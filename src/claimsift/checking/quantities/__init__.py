"""The figures in a text, and what each of them measures."""
