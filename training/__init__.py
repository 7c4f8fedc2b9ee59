"""Makes the weights of the digit recogniser; see `training.train`."""
