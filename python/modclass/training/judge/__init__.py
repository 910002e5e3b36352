"""Training the detector's judge on generated bands."""
