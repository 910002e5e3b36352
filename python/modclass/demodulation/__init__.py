"""From a signal's samples and its measurements to its symbols or its audio."""
