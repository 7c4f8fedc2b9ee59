"""What a file format is written with."""
