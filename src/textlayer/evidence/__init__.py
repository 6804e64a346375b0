"""Measurements that rules share, computed from facts."""
