"""Measurements, each as a ratio or a size within one run. See docs/performance.md."""
