"""Popat, Mukherjee, Yates and Weikum (2019), STANCY: the two BERT systems and five baselines."""
