"""Monitoring a radio without a window: what `modclass monitor` runs."""
