"""The catalogue of radio systems, and the search for the structure that confirms each."""
