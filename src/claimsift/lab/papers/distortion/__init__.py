"""Ghanem, Montes-y-Gómez, Rangel and Rosso (2018): check-worthiness by text distortion."""
