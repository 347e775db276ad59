"""Scripts that maintain the project's data. They are not installed."""
