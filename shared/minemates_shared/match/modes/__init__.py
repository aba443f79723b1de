"""The rules that differ from one mode to another."""
