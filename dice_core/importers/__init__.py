"""Readers for what people paste or upload."""
