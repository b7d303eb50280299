"""The frozen records that the steps of the pipeline hand to each other."""
