"""The rule loop, backtracking and clause learning."""
