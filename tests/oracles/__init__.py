"""Checkers and brute-force solvers over the line forms. They share no code with the product."""
