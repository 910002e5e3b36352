"""Analysing whole recordings, here or on a cluster."""
