"""Seeded random scenarios for the comparison with Hadoop."""
