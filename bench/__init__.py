"""Measures the real server over loopback, beside a floor that does the least possible."""
