"""Finding grids and reading digits in pictures, for any kind of puzzle."""
