"""The live display. Only `history` may be imported without Qt."""
