"""Data sets, the training loop and scoring. Classifying imports nothing from here."""
