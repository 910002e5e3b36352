"""The display. Qt is imported only under `widgets`."""
