"""The Python blocks, one to a file. Their constructors are cheap, since Companion runs them at every edit."""
