"""Variables, constraints and the candidates that are left."""
