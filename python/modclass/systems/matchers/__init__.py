"""The kinds of structure that an entry may name. docs/systems.md describes their keys."""
