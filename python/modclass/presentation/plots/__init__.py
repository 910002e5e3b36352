"""Pictures, drawn with matplotlib's `Figure` alone: no display is needed, and no global state is touched."""
