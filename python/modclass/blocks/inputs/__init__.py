"""The three things that classifier_sink reads: frames of a stream, images, and IQ PDUs."""
