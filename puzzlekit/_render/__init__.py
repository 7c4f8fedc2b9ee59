"""Scenes, and the outputs that draw them."""
