"""Small helpers that know nothing of signals."""
