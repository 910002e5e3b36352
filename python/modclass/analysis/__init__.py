"""Samples in, signals out: the pipeline, and the evidence, verdicts and measurements that it pools."""
