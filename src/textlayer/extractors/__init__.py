"""Runs other PDF libraries as their users do. Each is optional, and loads on first use."""
