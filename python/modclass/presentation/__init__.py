"""Signals for people to read: tables, plots and the display."""
