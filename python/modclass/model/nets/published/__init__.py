"""The networks and classical classifiers that docs/methods.md compares."""
