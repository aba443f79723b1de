"""Logs, metrics and system limits."""
